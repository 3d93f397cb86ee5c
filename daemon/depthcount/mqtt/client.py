"""Makes a paho client with the login and TLS that the settings ask for, and logs it in."""

import ssl

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from depthcount.config.credentials import mqtt_password
from depthcount.config.schema import Mqtt
from depthcount.mqtt import faults
from depthcount.mqtt.faults import BrokerError


def new_client(settings: Mqtt, client_id: str) -> Client:
    client = Client(CallbackAPIVersion.VERSION2, client_id)
    if settings.username:
        client.username_pw_set(settings.username, mqtt_password(settings))
    if settings.tls:
        client.tls_set_context(_tls_context(settings))
    return client


def log_in(client: Client, settings: Mqtt, keepalive: int) -> None:
    """Raises BrokerError."""
    answers: list[ReasonCode] = []
    client.on_connect = lambda _client, _data, _flags, answer, _extras: answers.append(answer)
    try:
        client.connect(settings.host, settings.port, keepalive)
    except OSError as error:
        raise faults.unreachable(error) from None
    while not answers and client.loop() == MQTTErrorCode.MQTT_ERR_SUCCESS:
        pass
    if not answers:
        raise faults.unanswered(settings)
    if answers[0].is_failure:
        raise faults.refused(answers[0])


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
