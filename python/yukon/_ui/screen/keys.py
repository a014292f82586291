"""The keys of the game: what they do, and how the screen tells of them."""

from textual.binding import Binding, BindingType

from yukon._ui.screen.base import Key

BINDINGS: list[BindingType] = [
    Binding("left", "across(-1)"),
    Binding("right", "across(1)"),
    Binding("up", "along(-1)"),
    Binding("down", "along(1)"),
    Binding("tab", "movable(1)"),
    Binding("shift+tab", "movable(-1)"),
    *(Binding(str(column), f"column({column})") for column in range(1, 8)),
    Binding("enter", "press(True)"),
    Binding("space", "press(False)"),
    Binding("escape", "let_go"),
    Binding("f,F", "send_home"),
    Binding("d,D", "deal"),
    Binding("a,A", "finish"),
    Binding("u,U,ctrl+z,backspace", "undo"),
    Binding("r,R,ctrl+y", "redo"),
    Binding("s,S", "restart"),
    Binding("n,N", "new_deal"),
    Binding("h,H", "ask('hint')"),
    Binding("w,W", "ask('winnable')"),
    Binding("m,M", "ask('winning_move')"),
    Binding("p,P", "ask('play_on')"),
    Binding("b,B", "ask('last_winnable')"),
    Binding("v,V", "ask('review')"),
    Binding("y,Y", "why"),
    Binding("t,T", "statistics"),
    Binding("question_mark,f1", "help"),
    Binding("q,Q", "quit"),
]

UNDO = Key("u", "Undo", "undo")
DEAL = Key("d", "Deal", "deal")
FINISH = Key("a", "Send all home", "finish")
STOP = Key("Esc", "Stop", "let_go")
NEW = Key("n", "New deal", "new_deal")
BACK = Key("b", "Back to winnable", "ask('last_winnable')")
REVIEW = Key("v", "Review", "ask('review')")
WHY = Key("y", "Why?", "why")
HINT = Key("h", "Hint", "ask('hint')")
PLAYING = (UNDO, Key("r", "Redo", "redo"), HINT)
WHEN_STUCK = (UNDO, HINT, BACK, REVIEW, NEW._replace(label="New"))
QUIT = Key("q", "Quit", "quit")
HOLDING = (Key("Enter", "Put it down", "press(True)"), Key("Esc", "Let go", "let_go"))
LEAVING = (NEW, Key("?", "Help", "help"), QUIT)
FEWEST = (*LEAVING[1:], *PLAYING, NEW)
SECOND_ROW = (
    Key("s", "Restart", "restart"),
    Key("t", "Stats", "statistics"),
    Key("", "Peek:"),
    Key("w", "Winnable?", "ask('winnable')"),
    Key("m", "Next", "ask('winning_move')"),
    Key("p", "Play on", "ask('play_on')"),
    BACK._replace(label="Back"),
    REVIEW,
)

HELP = """\
Mouse   Click a card to move it: home if it can go, else to a column.
        Where it has a choice, click one of the lit columns.
        Drag a card, or right-click it, to choose the place yourself.
Keys    Arrows or 1-7 move the cursor; Tab goes to a card that can move.
        Enter moves the card, as a click does. Space picks it up.
        Then 1-7, f (home), or arrows and Enter, put it down; Esc lets go.

u  Undo       r  Redo       s  Restart      d  Deal the stock, if any
n  New deal   t  Stats      q  Quit (the game is saved after each move)
h  Hint, from the cards that you have seen. Again: the next choice.
a  Send all cards home, where nothing else is left to do.

These peek at the hidden cards:
w  Can this still be won?    b  Back to the last winnable position
m  Next move of a win        v  Review: which move lost the game?
p  Let the solver play on"""
