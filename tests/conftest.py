import signal


def pytest_configure():
    # A background job begins with Ctrl-C ignored, and so would the programs that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
