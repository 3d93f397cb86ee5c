#!/bin/bash
# Prints occupied, empty or unknown at each change.
# Usage: occupancy.sh BOX [options for mosquitto_sub, such as -h HOST]
set -eu
box=depthcount/${1:?give the device id}
shift

availability='' occupied='' last=''
mosquitto_sub -v -t "$box/availability" -t "$box/occupied" -t "$box/status" "$@" | while :; do
    # The status comes every 30 s, so a longer silence means that the broker is gone.
    read -r -t "${SILENCE:-70}" topic value ||
        { [ $? -gt 128 ] && topic=$box/availability value=offline; } || break
    case $topic in
    */availability) availability=$value ;;
    */occupied) occupied=$value ;;
    esac
    # A dead box leaves its last value on the broker, so that alone proves nothing.
    case "$availability $occupied" in
    "online true") now=occupied ;;
    "online false") now=empty ;;
    *) now=unknown ;;
    esac
    [ "$now" = "$last" ] || echo "$now"
    last=$now
done
