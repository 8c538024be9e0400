"""The price of each piece of work, in seconds on an ordinary machine. A `Budget` pays them.

Prices decide when a search gives up, so changing one can change the puzzle that a seed gives.
"""

from onceword.core.request import Request

# The solvers.
CPSAT_CALL = 2e-4
CPSAT_CHARACTER = 1.2e-7  # Loading one character of a model's text.
CPSAT_TIME_UNIT = 2.5  # One unit of CP-SAT's own deterministic time.
SAT_ASSUMPTION = 1e-6
SAT_SLICE = 0.1  # One slice of conflicts that ends with no answer.

# Placing words.
PACKER_MOVE = 2e-5  # Choosing what to lift, and keeping or undoing it. Its tracks are extra.
MODEL_LETTER = 2.5e-6  # Putting one letter of one candidate into the placement model.
MODEL_NOGOOD = 2e-6  # Putting one nogood into it.
WISHES_FACTOR = 3  # How many times dearer a model is with wishes.

# The packer's unit is a track: trying one word on one step, from every start at once.
TRACKS_TO_START_A_WORD = 2  # Gathering the cells that suit each of its letters.
TRACKS_TO_JUDGE_A_PLACE = 2  # Weighing one start against the wishes.
TRACKS_TO_FORCE_A_WORD = 4  # Counting, on one step, the letters that it would displace.
TRACKS_TO_PAVE_A_PLACE = 8  # Weighing one place by the bare cells that it would leave.
TRACKS_TO_LAY_A_WORD = 22  # Drawing its placement, laying it, and lifting it again.

# Searching by pairs of letters.
MANY_PAIRS = 400  # From here, numpy is quicker for a word than plain Python.
PAIR_WORD = 1e-5
PAIR = 1e-7  # In plain Python.
SIEVED_PAIR = 6e-9

# Filling.
FILL_CLASH = 4e-5  # Finding one clash and redrawing a cell of it.
DECOY_CELL = 8e-5  # One free cell, when decoys are laid.

# Repairing.
REPAIR_PLACEMENT = 8e-6  # Ranking one placement by the cells that it changes.
REPAIR_CANDIDATE = 4e-5  # Putting one candidate into the model.
REPAIR_CLASH = 1e-4  # Learning one clash.

# Searching and making fractals.
FRACTAL_PATTERN_CELL = 1.5e-6  # One cell of a pattern, against one cell of a block.
FRACTAL_BLOCKLIST_CELL = 4e-6  # One cell searched for blocked words.
FRACTAL_CLAUSE = 1.5e-6  # Adding one clause to the formula.
FRACTAL_VARIABLE = 5e-7  # One variable of the formula, at each solve.
FRACTAL_DRAW = 1e-4  # Drawing one place for a word.
FRACTAL_SIZING = 1e-2  # Setting up one size of level 1.
FRACTAL_WISHES = 3e-4  # One try at the wished letters.

# Recovering a fractal's rules.
NAMING_CELL = 1e-6  # One cell, when the blocks are given names.
NAMING_WORD = 4e-4  # Starting the search for one word under a naming.
NAMING_LINE = 3e-6  # Reading one line of level 1 as a word.
NAMING_PLACE = 6e-8  # Testing one place of a word against a partial naming.
NAMING_RANK = 1.5e-6  # Ranking one partial naming.
NAMING_BRANCH = 10 * NAMING_RANK  # Branching from one.


def track(bits: int) -> float:
    """One of the packer's tracks, on a bitboard of this many bits."""
    return 1.15e-6 + bits * 1e-9


def clash_search(request: Request, changed: int | None = None) -> float:
    """One search for clashes: of the whole grid, or through so many changed cells."""
    board, words = request.board, len(request.words) + len(request.absent)
    area = board.shape.rows * board.shape.cols
    along_lines = 5e-5 + area * 5e-7 + words * 3e-6
    if board.rules.classic:
        return along_lines
    return along_lines + words * _pair_search(request, changed)


def _pair_search(request: Request, changed: int | None) -> float:
    """Seeking one word by pairs, if its rarest letters are as common as the average letter."""
    letters = {letter for letter, _ in request.fill}.union(*[w.letters for w in request.words])
    anchors = copies = len(request.shape.cells) / len(letters)
    if changed is not None:
        anchors = min(
            copies, changed * request.letter_count / max(1, len(request.words)) / len(letters)
        )
    pairs = anchors * min(copies, len(request.board.counted_steps))
    # Of those pairs, one in each `letters` passes the third letter and is followed up.
    return PAIR_WORD + min(pairs, MANY_PAIRS) * PAIR + pairs * (SIEVED_PAIR + PAIR / len(letters))


def camouflage_move(request: Request) -> float:
    """Weighing one letter for one free cell, against the cells that are a step from it."""
    return 9e-6 + len(request.board.steps) * 1.5e-7


def setup(request: Request) -> float:
    """The pipeline's work before any search, which counts only when it is run many times."""
    return 5e-4 + len(request.words) * (2e-5 + 2e-6 * len(request.absent))
