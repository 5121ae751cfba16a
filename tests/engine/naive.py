"""The rules once more, slowly and plainly, sharing no code with the engine.

A table is (columns, stock). A card is (rank, suit, face up).
"""


def table_of(position):
    def cards(part, up):
        return tuple((card.rank, card.suit, up) for card in part)

    columns = tuple(cards(c.face_down, False) + cards(c.face_up, True) for c in position.columns)
    return columns, tuple(cards(row, True) for row in position.stock)


def is_run(cards):
    rank, suit, _ = cards[0]
    return all(card == (rank - place, suit, True) for place, card in enumerate(cards))


def settled(column):
    while column:
        column = (*column[:-1], (*column[-1][:2], True))
        if len(column) < 13 or not is_run(column[-13:]):
            break
        column = column[:-13]
    return column


def successors(table):
    """(move as text, table) for every legal move."""
    columns, stock = table
    for source, origin in enumerate(columns):
        for count in range(1, len(origin) + 1):
            if not is_run(origin[-count:]):
                break
            for target, destination in enumerate(columns):
                fits = not destination or destination[-1][0] == origin[-count][0] + 1
                if target != source and fits:
                    after = list(columns)
                    after[source] = settled(origin[:-count])
                    after[target] = settled(destination + origin[-count:])
                    name = "abcdefghij"[source] + "abcdefghij"[target] + str(count)
                    yield name, (tuple(after), stock)
    if stock and all(columns):
        dealt = (settled((*column, card)) for column, card in zip(columns, stock[0], strict=True))
        yield "deal", (tuple(dealt), stock[1:])


def count_lines(table, depth):
    return sum(count_lines(after, depth - 1) for _, after in successors(table)) if depth else 1


def can_get_on(table, limit):
    """Whether some line turns a card or completes a set; None past `limit` tables."""

    def measure(columns):
        return sum(map(len, columns)), sum(card[2] for column in columns for card in column)

    before, seen, waiting = measure(table[0]), set(), [table]
    for current in waiting:
        for _, after in successors(current):
            if measure(after[0]) != before:
                return True
            if (shape := tuple(sorted(after[0]))) not in seen:
                seen.add(shape)
                waiting.append(after)
        if len(seen) > limit:
            return None
    return False
