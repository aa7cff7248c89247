"""The fixtures' servers share a process and its routes, but nothing that a test leaves behind."""

from small_sheets import SMALL

from server.test_storage import listed


def test_a_server_sees_nothing_of_another(server, start_server, public):
    table = server.new("pandemic")
    server.api.post("sheet", json=SMALL).raise_for_status()
    other = start_server()
    assert list(listed(server, "playing=true")) == [table]
    assert listed(other, "playing=true") == {}
    assert other.api.get(f"tables/{table}").status_code == 404
    assert "sheet" not in other.stored_game(other.new("rome-must-fall")).position()
    assert [each.api.get("server").json()["shared"] is None for each in (other, public)] == [True, False]


def test_a_crash_of_the_process_does_not_reach_the_next_server(warm_process, tmp_path):
    with warm_process.serving(tmp_path):
        warm_process.close()
    with warm_process.serving(tmp_path) as server:
        assert server.new("pandemic")
