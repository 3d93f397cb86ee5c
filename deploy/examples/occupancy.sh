#!/bin/sh
# Prints occupied, empty or unknown at each change.
# Usage: occupancy.sh BOX [options for mosquitto_sub, such as -h HOST]
set -eu
box=depthcount/${1:?give the device id}
shift

availability='' occupied='' last=''
mosquitto_sub -v -t "$box/availability" -t "$box/occupied" "$@" | while read -r topic value; do
    case $topic in
    */availability) availability=$value ;;
    *) occupied=$value ;;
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
