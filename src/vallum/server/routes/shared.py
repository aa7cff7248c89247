"""The routes that the server shares with the browser's worker, behind HTTP and the check of who is asking."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from vallum.server.phones import require_admitted
from vallum.server.services import Services, caller_of, services_of
from vallum.service.context import Call
from vallum.service.routes import all_routes
from vallum.service.routing import Answer, Route


@dataclass(frozen=True)
class _Visitor:
    parts: Services
    address: str

    def count_new_deck(self) -> None:
        self.parts.allowances.decks.spend(self.address)

    def key_to_deck(self, deck_id: str) -> str:
        return self.parts.access.phone_key("deck", deck_id)


def response_for(answer: Answer) -> Response:
    return Response(answer.body, answer.status, answer.headers)


def _add(router: APIRouter, route: Route) -> None:
    async def serve(request: Request) -> Response:
        parts, caller = services_of(request), caller_of(request)
        if route.open_to != "all":
            require_admitted(caller, request.scope["path"], to_any_phone=route.open_to == "phones")
        call = Call(parts, None if caller.runs_server else _Visitor(parts, caller.address))
        is_json = request.headers.get("content-type", "json").partition(";")[0].strip().lower().endswith("json")
        from_address = {**request.query_params, **request.path_params}
        return response_for(await route.answer(call, from_address, await request.body(), is_json=is_json))

    router.add_api_route(route.path, serve, methods=[route.method])


def shared_router() -> APIRouter:
    router = APIRouter(prefix="/api", include_in_schema=False)
    for route in all_routes():
        _add(router, route)
    return router
