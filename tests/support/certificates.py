from support.system import output_of, program


def make_authority(folder, name):
    return _make(folder, name, "-addext", "keyUsage=critical,keyCertSign")


def make_certificate(folder, name, authority, address="127.0.0.1"):
    return _make(
        folder,
        name,
        *("-CA", authority, "-CAkey", authority.with_suffix(".key")),
        *("-addext", "basicConstraints=CA:FALSE", "-addext", f"subjectAltName=IP:{address}"),
    )


def _make(folder, name, *options):
    """The certificate's path. Its key lies beside it, as NAME.key."""
    path = folder / f"{name}.pem"
    output_of(
        program("openssl", "openssl"),
        *("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-noenc"),
        *("-subj", f"/CN={name}", "-out", path, "-keyout", path.with_suffix(".key"), *options),
    )
    return path
