"""Runs Home Assistant's core and its MQTT integration, in Home Assistant's own Python.

Usage: driver.py FOLDER BROKER_PORT. It prints each new state and each warning as a JSON line, and
takes each JSON line on its input as a service call. A second start enables every entity.
"""

import asyncio
import json
import logging
import sys
from unittest.mock import MagicMock

from homeassistant import bootstrap, config, config_entries, core, core_config, loader, setup
from homeassistant.helpers import entity_registry

LOOPBACK = "127.0.0.1"


def say(**fields):
    print(json.dumps(fields, default=str), flush=True)


class Warnings(logging.Handler):
    def emit(self, record):
        say(warning=self.format(record), logger=record.name)


@core.callback
def tell_state(event):
    state = event.data["new_state"]
    attributes = dict(state.attributes) if state else {}
    say(entity=event.data["entity_id"], state=state and state.state, attributes=attributes)


@core.callback
def tell_light(call):
    say(light=call.service)


async def boot(folder):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    # Its web server would listen on every interface and probe the network.
    hass.http = MagicMock()
    hass.config.components.update({"http", "file_upload"})
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await loader.async_get_custom_components(hass)
    await bootstrap.async_load_base_functionality(hass)
    await core_config.async_process_ha_core_config(hass, {})
    hass.bus.async_listen("state_changed", tell_state)
    registry = entity_registry.async_get(hass)
    for entity in list(registry.entities):
        registry.async_update_entity(entity, disabled_by=None)
    for service in ("turn_on", "turn_off"):
        hass.services.async_register("light", service, tell_light)
    settings = await config.async_hass_config_yaml(hass)
    for domain in ("mqtt", "automation"):
        assert await setup.async_setup_component(hass, domain, settings)
    await hass.async_start()
    return hass


async def add_broker(hass, port):
    entry = config_entries.ConfigEntry(
        domain="mqtt",
        title="broker",
        data={"broker": LOOPBACK, "port": port, "protocol": "5"},
        options={},
        source="user",
        version=2,
        minor_version=1,
        unique_id=None,
        discovery_keys={},
        subentries_data=None,
    )
    await hass.config_entries.async_add(entry)


async def main(folder, broker_port):
    logging.getLogger().addHandler(Warnings(logging.WARNING))
    hass = await boot(folder)
    if not hass.config_entries.async_entries("mqtt"):
        await add_broker(hass, int(broker_port))
    say(ready=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        await hass.services.async_call(*json.loads(line), blocking=True)
    await hass.async_stop()


asyncio.run(main(*sys.argv[1:]))
