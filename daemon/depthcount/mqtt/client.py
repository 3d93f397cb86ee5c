"""Makes a paho client with the login and TLS that the settings ask for."""

import ssl

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from depthcount.config.schema import Mqtt
from depthcount.mqtt.faults import BrokerError


def new_client(settings: Mqtt, client_id: str) -> Client:
    client = Client(CallbackAPIVersion.VERSION2, client_id)
    if settings.username:
        password = settings.password.get_secret_value() if settings.password else None
        client.username_pw_set(settings.username, password)
    if settings.tls:
        client.tls_set_context(_tls_context(settings))
    return client


def _tls_context(settings: Mqtt) -> ssl.SSLContext:
    files = f"mqtt.ca_file ({settings.ca_file})"
    try:
        context = ssl.create_default_context(cafile=settings.ca_file)
        if settings.cert_file:
            files = f"mqtt.cert_file ({settings.cert_file}) or its key"
            # Without a password of some kind, OpenSSL would wait for one on the terminal.
            context.load_cert_chain(settings.cert_file, settings.key_file, password="")
    except OSError as error:
        raise BrokerError(
            f"TLS cannot use {files}: {error.strerror}; give readable PEM files with no passphrase"
        ) from None
    return context
