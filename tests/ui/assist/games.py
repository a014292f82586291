"""Boards for the tests of `assist` and `review`."""

import re

# 9H onto TC wins. With TC home, 9H has nowhere to go.
TRAP = """\
Variant: yukon
Foundations: C-9 D-Q H-7 S-K
KD JC TH
KH QC JH TC
-
-
-
KC
<8H> <QH> 9H"""

HIDDEN_TRAP = re.sub("<..>", "XX", TRAP)
