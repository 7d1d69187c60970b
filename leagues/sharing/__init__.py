"""Public pages elsewhere: previews in chats, frames on other sites, and the feed of results."""
