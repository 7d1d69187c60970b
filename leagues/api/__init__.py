"""The REST API. Views read input, call a service and describe the result."""
