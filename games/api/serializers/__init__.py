"""The shapes of requests and responses.

Serializers validate requests. Responses are built as plain dicts, which is much faster. Their
serializers only describe the schema, and the tests check every response against it.
"""
