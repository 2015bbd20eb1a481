"""JSON compressed into a binary column, for what is written once and kept for good."""

import zlib
from typing import Any

import orjson

from games.models.json_text import JsonTextField

# Deflate starts out knowing these, which matters as the values are short. Stored values cannot be
# read without them, so they must never change.
_KNOWN = (
    b'"autopilot","timeout","forced",{"type":"resign"},{"type":"chance"},{"type":"cut_in"},'
    b'{"type":"match"},{"type":"target","seat":{"type":"resigned","seat":"four_of_a_kind"'
    b'{"type":"picked_up","seat":"reason":"choice"},{"type":"burned","cards":["reason":"power"},'
    b'{"type":"drew","seat":1,"secret":["],"count":1}]},"zone":"hand"},"zone":"face_up"},'
    b'"phase":"playing","turn":"end":null},"source":"bot","move":{"type":"play","cards":["'
    b'{"snapshot":,"checkpoint":,"deck":"'
    b'{"state":{"players":[{"hand":["],"face_up":["],"face_down":["],"known":["],"matchable":[],'
    b'"place":null},{"hand":[],"face_up":[],"face_down":[null,null,null],"known":[],'
    b'"matchable":[],"place":1}],"draw":[],"pile":[],"burned":["],"discarded":[],'
    b'"ready":[0,1,2,3],"phase":"finished","turn":null,"direction":1,"inverted":false,'
    b'"targeting":false,"idle_moves":0,"end":"played_out"},"last":{"version":1,"seat":0,'
    b'"source":"player","at":"2027-01-01T00:00:00.000000+00:00","move":{"type":"flip","slot":2},'
    b'"events":[{"type":"played","seat":0,"cards":["2C"],"zone":"face_down","slot":2},'
    b'{"type":"went_out","seat":2,"place":3},{"type":"finished","seat":1}]},"own_versions":['
    b'],"missed_turns":[0,0,0,0]}'
    b'[[0,"player",{"type":"ready"}],[1,"bot",{"type":"play"}],[2,"player",{"type":"pick_up"}],'
    b'[3,"player",{"type":"flip","slot":0}],[1,"player",{"type":"play"}],'
)


class PackedJsonField(JsonTextField):
    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: Any, *_: object) -> Any:
        if value is None:
            return None
        try:
            return orjson.loads(zlib.decompressobj(zdict=_KNOWN).decompress(value))
        except zlib.error as error:
            raise ValueError(f"A packed value is damaged: {error}") from None

    def get_prep_value(self, value: Any) -> Any:
        if value is None:
            return None
        packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, zdict=_KNOWN)
        return packer.compress(orjson.dumps(value)) + packer.flush()
