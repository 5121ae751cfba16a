"""A stand-in for the page: sends a table the events that the front end would."""

import json


class Client:
    def __init__(self, connection, name="page"):
        self.connection, self.name, self.seq = connection, name, 0

    @property
    def table(self):
        return self.connection.table

    @property
    def state(self):
        return json.loads(json.dumps(self.connection.state))

    @property
    def message(self):
        return (self.state["message"] or {"text": ""})["text"]

    def event(self, type, **fields):
        self.seq += 1
        return {"seq": self.seq, "base": self.state["revision"], "type": type, **fields}

    def send(self, type, **fields):
        self.deliver([self.event(type, **fields)])

    def deliver(self, events):
        self.connection.receive({"client": self.name, "events": events})
        ids = [part["id"] for part in self.parts("Button", "Field", "Panel")]
        assert len(ids) == len(set(ids)), f"two parts share an id: {ids}"

    def move_event(self, text):
        move = self.table.game.position.parse_move(str(text))
        if move.is_deal:
            return self.event("deal")
        columns = self.state["board"]["columns"]
        onto = columns[move.target]["cards"][-1:] or [None]
        cards = columns[move.source]["cards"][-move.count :]
        return self.event(
            "move", cards=cards, to=move.target, onto=onto[0], **{"from": move.source}
        )

    def click(self, column, count=1):
        cards = self.state["board"]["columns"][column]["cards"][-count:]
        self.send("move", cards=cards, **{"from": column})

    def play(self, moves):
        """Play by hand: text such as "ab cd2 deal", or a list of moves."""
        for move in moves.split() if isinstance(moves, str) else moves:
            self.deliver([self.move_event(move)])

    def parts(self, *types):
        """Every part of these types, the sheet's first."""
        state = self.state
        places = ("sheet", "ending", "offers", "panels", "toolbar", "menu")
        return [part for part in _walk([state[place] for place in places]) if part["type"] in types]

    def labels(self):
        return [button["label"] for button in self.parts("Button")]

    def text(self):
        return "\n".join(part["text"] for part in self.parts("Text"))

    def press(self, label, typed=""):
        """Press a button; returns what that copies, if anything."""
        button = next((part for part in self.parts("Button") if part["label"] == label), None)
        assert button, f"no button {label!r} among {self.labels()}"
        if button["copy"] is True:
            self.send("press", id=button["id"] + ":copy")
            return self.state["copied"]["text"]
        assert button["action"] or button["copy"], f"{label!r} is disabled"
        self.send("press", id=button["id"] + ":action", value=typed)
        return button["copy"]

    def fill(self, label, text):
        field = next(part for part in self.parts("Field") if part["label"] == label)
        self.send("press", id=field["id"] + ":action", value=text)


def _walk(value):
    if isinstance(value, dict):
        if "type" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _walk(item)
