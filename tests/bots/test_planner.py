from concurrent.futures import ThreadPoolExecutor

from vallum.bots.planner import Planner


def test_each_thread_keeps_one_workspace_of_its_own():
    planner = Planner("pandemic")
    with ThreadPoolExecutor(1) as other:
        assert planner._workspace() is planner._workspace() is not other.submit(planner._workspace).result()
