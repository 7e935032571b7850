"""When certificates cannot be read or are refused, the advice is one that helps."""

import ssl
import sys

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

import jsoup_nb as jsoup
from tests.net.server import page


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR"])
def test_a_stale_variable_is_named(secure, ca_file, tmp_path, monkeypatch, variable):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv(variable, str(tmp_path / "gone"))
    url = secure.at("/", page())
    with pytest.raises(jsoup.JsoupError, match=f"gone': No such file.*{variable}, or unset it"):
        jsoup.connect(url).get()
    assert [jsoup.connect(url, verify=verify).get().title for verify in (ca_file, False)] == ["Hello"] * 2


def test_a_file_that_lacks_the_issuer_is_not_advised_again(secure, tmp_path, monkeypatch):
    trustme.CA().cert_pem.write_to_path(path := tmp_path / "other.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    for verify, source in ((path, "verify="), (True, "SSL_CERT_FILE")):
        with pytest.raises(jsoup.FetchError, match=rf"issuer is not in .*other\.pem', which {source} names\.$"):
            jsoup.connect(secure.url, verify=verify).get()


def without_key_usage(authority):
    """As many a company's own authority is."""
    old = x509.load_pem_x509_certificate(authority.cert_pem.bytes())
    key = serialization.load_pem_private_key(authority.private_key_pem.bytes(), None)
    kept = [each for each in old.extensions if not isinstance(each.value, x509.KeyUsage)]
    dates = old.not_valid_before_utc, old.not_valid_after_utc
    new = x509.CertificateBuilder(old.issuer, old.subject, key.public_key(), old.serial_number, *dates, kept)
    return new.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)


def test_the_advice_on_strict_checking_works(secure, authority, tmp_path):
    (path := tmp_path / "lax.pem").write_bytes(without_key_usage(authority))
    url, context = secure.at("/", page()), ssl.create_default_context(cafile=path)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    with pytest.raises(jsoup.FetchError, match=r"key usage.*lack ssl\.VERIFY_X509_STRICT\.$"):
        jsoup.connect(url, verify=path if sys.version_info >= (3, 13) else context).get()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    assert jsoup.connect(url, verify=context).get().title == "Hello"
