"""A long list of cases, of which only the first few are run with the quick tests."""

import pytest


def swept(cases, quick=1):
    """Returns them for `parametrize`. A tuple is spread over several arguments."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[pytest.mark.thorough] if place >= quick else [],
        )
        for place, case in enumerate(cases)
    ]
