"""What every page builds on: guards, forms, confirming, the page cache and charts."""
