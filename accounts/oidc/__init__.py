"""OpenID Connect providers: their keys, their tokens and calls to them. It uses no table.

PyJWT is imported where it is used, as it takes 8 MB that a server with no provider does not need.
"""
