"""Ways to bring a game into a state that a page should show."""


def play_out(server):
    """End turns until a last round is over. A tile laid after that makes the referee ask whether play goes on."""
    while not server.state()["over"]:
        server.tell("end-turn")


def enter(server, **answers):
    """What happened next in a match."""
    return server.tell("match/steps", heat=server.state()["gladiatorerna"]["current"], answers=answers)
