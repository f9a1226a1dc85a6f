"""The last stage: a shape as the body of `describe`. It begins in `body`.

Every option of a variable goes into its call. If that method of `io` has no such keyword, the
writer raises Unread. So no rule is dropped here, and the caller can leave it out and quote it.
"""
