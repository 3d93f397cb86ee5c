"""Why the broker cannot be used, in words that name the cure."""

import socket
import ssl

from paho.mqtt.reasoncodes import ReasonCode

from depthcount.config.schema import Mqtt

_REFUSED_LOGIN = (134, 135)


class BrokerError(Exception):
    """Ends one connection, never the daemon."""


def unreachable(error: OSError) -> BrokerError:
    if isinstance(error, ssl.SSLCertVerificationError):
        return BrokerError(
            f"TLS failed: its certificate is not trusted ({error.verify_message}); "
            "check mqtt.ca_file, mqtt.host and this box's clock"
        )
    if isinstance(error, socket.gaierror):
        return BrokerError(f"its name cannot be looked up ({error.strerror}); check mqtt.host")
    if isinstance(error, ssl.SSLError | ConnectionResetError):
        return BrokerError(
            f"the TLS handshake failed ({error.strerror}); check that mqtt.port is its TLS port"
        )
    return BrokerError(
        f"cannot connect ({error.strerror or error}); "
        "check that it runs, and mqtt.host and mqtt.port"
    )


def garbled(error: Exception) -> BrokerError:
    """paho raises all sorts on a peer that does not speak MQTT."""
    return BrokerError(f"the connection failed ({error!r}); check mqtt.port")


def refused(reason: ReasonCode) -> BrokerError:
    if reason.value in _REFUSED_LOGIN:
        return BrokerError(
            f"login refused ({reason}); check mqtt.username and mqtt.password, "
            "or give the service a new login with deploy/install --username"
        )
    return BrokerError(f"connection refused ({reason}); see the broker's log")


def unanswered(settings: Mqtt) -> BrokerError:
    # With TLS 1.3 a broker refuses a client's certificate only after the handshake.
    if settings.tls:
        return BrokerError(
            "no answer to the login after the TLS handshake; if it asks for a client "
            "certificate, check mqtt.cert_file and mqtt.key_file"
        )
    return BrokerError("no answer to the login; check mqtt.port, and whether it needs mqtt.tls")
