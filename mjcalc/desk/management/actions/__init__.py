"""The actions of `desk/management`."""
