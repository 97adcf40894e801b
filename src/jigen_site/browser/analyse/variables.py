"""Which columns take part, and under what names."""

import jigen
from jigen.core.naming import item_names
from jigen_site.browser.analyse import layout
from jigen_site.browser.analyse.columns import Column, describe
from jigen_site.browser.analyse.layout import Json
from jigen_site.browser.analyse.scales import Scale, find_scales

_REVERSED = "（逆）"


class Variables:
    """The reader's choices for each column, over what `describe` proposes."""

    def __init__(self, table: jigen.Table, settings: Json) -> None:
        self.columns = describe(table)
        self.scales = find_scales(self.columns)
        given = settings.get("levels", {})
        self.levels = {s.key: dict(given[s.key]) for s in self.scales if s.key in given}
        self._scored = {n for s in self.scales if s.key in self.levels for n in s.columns}
        use, names = settings.get("use", {}), settings.get("names", {})
        self.used = [
            column
            for column in filter(self._usable, self.columns)
            if use.get(column.name, not column.objection or column.name in self._scored)
        ]
        self.names = [column.name for column in self.used]
        wanted = settings.get("reversed", [])
        self.reversed = [c.name for c in self.used if c.is_answer and c.name in wanted]
        every = [column.name for column in self.columns]
        least = 3 if len(self.names) > 1 else 2  # two columns of places or names are no scale
        self.unscored = [
            s for s in self.scales if len(s.columns) >= least and s.key not in self.levels
        ]
        self._own = dict(zip(every, item_names(every).values(), strict=True))
        self.labels = {n: names.get(n, "").strip() or own for n, own in self._own.items()}

    def _usable(self, column: Column) -> bool:
        numeric = column.kind in ("numbers", "numbered") or column.name in self._scored
        return numeric and column.varies

    def label(self, name: str) -> str:
        return self.labels[name] + (_REVERSED if name in self.reversed else "")

    def view(self) -> Json:
        shorts = layout.short(self.labels.values())
        listed = [
            {
                "name": column.name,
                "label": self.labels[column.name],
                "short": short,
                "usable": self._usable(column),
                "used": column.name in self.names,
                "reversible": column.is_answer,
                "reversed": column.name in self.reversed,
                "note": self._note(column),
            }
            for column, short in zip(self.columns, shorts, strict=True)
        ]
        return {"variables": listed, "scales": list(map(self._scale, self.scales))}

    def _note(self, column: Column) -> str:
        if column.name not in self.names:
            return "" if column.name in self._scored else column.objection
        notes = ["回答を点数にしました"] if column.kind != "numbers" else []
        return "、".join(notes + ([f"空欄{column.blanks}個"] if column.blanks else []))

    def _scale(self, scale: Scale) -> Json:
        levels = self.levels.get(scale.key, {})
        pairs = [(label, levels.get(label, number)) for label, number in scale.proposal()]
        others = f"など{len(scale.columns)}列" if len(scale.columns) > 1 else ""
        return {
            "key": scale.key,
            "title": f"「{layout.short([self._own[scale.key]])[0]}」{others}を点数にする",
            "labels": [label for label, _ in pairs],
            "values": [number for _, number in pairs],
            "applied": scale.key in self.levels,
            "open": scale in self.unscored and not scale.is_ordered,
            "shared": len(scale.columns) > 1,
        }
