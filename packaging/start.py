"""What the frozen programs run."""

import sys

from gm_tracker.cli import main

sys.exit(main())
