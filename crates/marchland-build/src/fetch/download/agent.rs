//! The HTTP client's settings.

use std::sync::Arc;
use std::time::Duration;

use marchland_recipe::{Error, Result};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

/// For connecting, and for each read.
pub(super) const TIMEOUT: Duration = Duration::from_secs(30);
/// In the order in which the library tries them. It takes the lower-case spellings too.
const PROXY_VARIABLES: [&str; 3] = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"];

pub(super) fn new() -> Result<Agent> {
    refuse_unreadable_proxy()?;
    // A company's own authority is among the system's, and a bare container has none at all.
    let system = rustls_native_certs::load_native_certs().certs;
    let roots = system.iter().chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    #[allow(
        deprecated,
        reason = "it lacks post-quantum ciphers, which open data need not; the other compiles far longer"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::from(roots.map(|root| Certificate::from_der(root).to_owned())))
        .unversioned_rustls_crypto_provider(Arc::new(provider));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .timeout_resolve(Some(TIMEOUT))
        .timeout_connect(Some(TIMEOUT))
        .timeout_recv_response(Some(TIMEOUT))
        .timeout_per_read(Some(TIMEOUT))
        .user_agent(concat!("marchland/", env!("CARGO_PKG_VERSION")));
    Ok(config.build().into())
}

/// The library would pass over such a proxy, and connect directly.
fn refuse_unreadable_proxy() -> Result<()> {
    let names = PROXY_VARIABLES.iter().flat_map(|name| [name.to_string(), name.to_lowercase()]);
    let mut given = names.filter_map(|name| Some((std::env::var(&name).ok().filter(|url| !url.is_empty())?, name)));
    match given.next() {
        // The address may hold a password, so it is not shown.
        Some((url, name)) if Proxy::new(&url).is_err() => Err(Error::new(format!("{name} is not a proxy's address"))
            .hint("write it like http://host:8080 or socks5://host:1080, or unset it")),
        _ => Ok(()),
    }
}
