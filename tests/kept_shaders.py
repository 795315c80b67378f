"""Lends a closed Show's shaders to the next, since loading them again would take most of a short test."""

import copy
from collections import defaultdict

import moderngl

from dimo.gpu.source import assemble

_compile = moderngl.Context.compute_shader
_sources = {}


def assemble_once(name, settings, snippets, defines):
    files = tuple((function, snippet.path, snippet.code) for function, snippet in snippets.items())
    key = name, tuple(setting.declaration() for setting in settings), files, repr(defines)
    if key not in _sources:
        _sources[key] = assemble(name, settings, snippets, defines)
    return _sources[key]


def lend_shader(ctx, text):
    """Each has one borrower at a time, for its uniforms' sake, and is useless to that one once released."""
    spare = vars(ctx).setdefault("spare_shaders", defaultdict(list))[text]
    shader = spare.pop() if spare else _compile(ctx, text)
    lent = copy.copy(shader)

    def release():
        lent.mglo = moderngl.InvalidObject()
        del lent.release
        spare.append(shader)

    lent.release = release
    return lent
