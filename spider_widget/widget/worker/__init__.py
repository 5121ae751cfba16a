"""Jobs in the browser, where Python has no threads: a second Python does them, in a worker."""
