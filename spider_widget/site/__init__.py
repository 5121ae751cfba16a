"""The offline page. `page` and `bytecode` run in the browser; the rest writes its folder."""
