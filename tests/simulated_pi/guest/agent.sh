#!/bin/bash
# Runs each command that the trial sends, and answers with its status and output. Both travel in base 64.
until [[ -e /dev/virtio-ports/agent ]]; do sleep 0.5; done
exec 3<>/dev/virtio-ports/agent
while read -r command <&3; do
    bash -ec "$(base64 -d <<<"$command")" </dev/null >/run/agent-output 2>&1 3<&-
    echo "$? $(base64 -w0 /run/agent-output)" >&3
done
