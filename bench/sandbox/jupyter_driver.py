"""Runs each line of stdin, a JSON string of code, in one Jupyter kernel, and answers with the kernel's status."""

import json
import sys

from jupyter_client.manager import KernelManager

manager = KernelManager(transport="ipc")
manager.start_kernel()
client = manager.client()
client.start_channels()
client.wait_for_ready()
try:
    for line in sys.stdin:
        reply = client.execute_interactive(json.loads(line), output_hook=lambda _: None)
        print(reply["content"]["status"], flush=True)
finally:
    manager.shutdown_kernel(now=True)
