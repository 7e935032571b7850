import signal

from hypothesis.internal.conjecture import providers


def pytest_configure():
    # A background job begins with Ctrl-C ignored, and so would the programs that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Hypothesis would draw constants from whichever of our modules are loaded, so any edit would change its cases.
    providers._get_local_constants = providers.Constants
