"""What holds without a browser."""

from tests.system.web.files import assert_serves_the_table


def test_the_server_has_every_file_that_the_page_needs(server):
    assert_serves_the_table(server.url)
