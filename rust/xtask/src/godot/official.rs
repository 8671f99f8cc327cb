//! Fetches the official Godot release, and checks it against the checksum that it was published with.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use xshell::{Shell, cmd};

use crate::addon::Platform;

const RELEASES: &str = "https://github.com/godotengine/godot-builds/releases/download";
const VERSION: &str = "4.6.3-stable";

const TEMPLATES_SHA512: &str = "da606b61c10157844f8300172df374472665f95015495cb1a7cd132c40ede404faa96cc1016a4b9662db9909ddea69632c4948b2cd11163438dad4808881fb68";

/// One archive of the release.
struct Build<'a> {
    /// Its name is `Godot_v<version>_<platform>.<extension>`.
    platform: &'a str,
    extension: &'a str,
    /// The program in it, where `*` stands for `Godot_v<version>`.
    program: &'a str,
    sha512: &'a str,
}

/// The path of the editor in `cache`, downloaded on first use.
pub fn provision(cache: &Path) -> Result<PathBuf> {
    fetch(RELEASES, &build_for(OS, ARCH)?, cache)
}

/// The path of the Linux release template in `cache`. The first use downloads every platform's.
pub fn provision_template(cache: &Path) -> Result<PathBuf> {
    let program = &format!("templates/linux_release.{}", Platform::host()?.arch);
    let (platform, extension) = ("export_templates", "tpz");
    fetch(RELEASES, &Build { platform, extension, program, sha512: TEMPLATES_SHA512 }, cache)
}

fn build_for(os: &str, arch: &str) -> Result<Build<'static>> {
    let (platform, program, sha512) = match (os, arch) {
        ("linux", "x86_64") => (
            "linux.x86_64",
            "*_linux.x86_64",
            "a035258da32b77f966a5376f9fa29c30a6adde826a85ba918e1605bd1fc9823eba7d85f1dd5e748956bd2ba72827c0025ffa11bb82aec91128c407a2e723c99c",
        ),
        ("linux", "aarch64") => (
            "linux.arm64",
            "*_linux.arm64",
            "447381de9ccc68aa02f37e279322289f7ddf88ce9b839ed88a97c73e01cdcda46e026897e5d88722e08491f71b3d74f72dfeb22ec7e3add6fd3e9bfbbdad6751",
        ),
        ("macos", _) => (
            "macos.universal",
            "Godot.app/Contents/MacOS/Godot",
            "0155bbc8dcf179edab4ef08e3dbbd4480d7434ab1990cb3fb25517d453b1b65787c7fe6dfc8824b15ff25e1fdcec59e8584f765054106894fee00311868c3964",
        ),
        ("windows", "x86_64") => (
            "win64.exe",
            "*_win64_console.exe",
            "d44ea7ef5bab754cacd49d581b6062836b2eea12a82e1d183aebfad9cd8c7db2bd82513337bd657d6d2d5c04d46239c0570b029faf1343e81e8a2fa7b85dd83b",
        ),
        ("windows", "aarch64") => (
            "windows_arm64.exe",
            "*_windows_arm64_console.exe",
            "927f182b0a722e6fa80f70262c89862adedcd539c9700a5526749a30a6bcec0b979d0d9faa0fed9d8b4362dc8b4ee0e3b0ddc708995906705ea004062bc7d294",
        ),
        _ => bail!("no official build is known for {os} on {arch}"),
    };
    Ok(Build { platform, extension: "zip", program, sha512 })
}

/// Nothing reaches its place in the cache until it is whole and checked.
fn fetch(releases: &str, build: &Build, cache: &Path) -> Result<PathBuf> {
    let stem = format!("Godot_v{VERSION}");
    let home = cache.join(format!("{stem}_{}", build.platform));
    let program = home.join(build.program.replace('*', &stem));
    if program.exists() {
        return Ok(program);
    }
    fs::create_dir_all(cache)?;
    let work = tempfile::tempdir_in(cache)?;
    let (archive, unpacked) = (work.path().join("godot.zip"), work.path().join("unpacked"));
    let url = format!("{releases}/{VERSION}/{stem}_{}.{}", build.platform, build.extension);
    eprintln!("Downloading {url}");
    let shell = Shell::new()?;
    let download =
        cmd!(shell, "curl --fail --location --silent --show-error --output {archive} {url}");
    download.quiet().run().with_context(|| format!("cannot download {url}"))?;

    let mut hasher = Sha512::new();
    std::io::copy(&mut File::open(&archive)?, &mut hasher)?;
    let sha512 = hex::encode(hasher.finalize());
    ensure!(sha512 == build.sha512, "{url} has the checksum {sha512}, not {}", build.sha512);
    zip::ZipArchive::new(File::open(&archive)?)?.extract(&unpacked)?;
    shell.remove_path(&home)?;
    fs::rename(unpacked, home)?;
    Ok(program)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};
    use std::thread::{self, JoinHandle};

    use tiny_http::{Response, Server};
    use zip::write::SimpleFileOptions;

    use super::*;

    fn archive() -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let executable = SimpleFileOptions::default().unix_permissions(0o755);
        zip.start_file(format!("Godot_v{VERSION}_test"), executable).unwrap();
        zip.write_all(b"editor").unwrap();
        zip.finish().unwrap().into_inner()
    }

    /// A local server that answers one request, and returns the path that was asked for.
    fn serve_once(status: u16, body: Vec<u8>) -> (String, JoinHandle<String>) {
        let server = Server::http("127.0.0.1:0").unwrap();
        let address = format!("http://{}", server.server_addr());
        let answer = move || {
            let request = server.recv().unwrap();
            let path = request.url().to_owned();
            request.respond(Response::from_data(body).with_status_code(status)).unwrap();
            path
        };
        (address, thread::spawn(answer))
    }

    fn fetch_from(address: &str, cache: &Path) -> Result<PathBuf> {
        let sha512 = hex::encode(Sha512::digest(archive()));
        fetch(
            address,
            &Build { platform: "test", extension: "zip", program: "*_test", sha512: &sha512 },
            cache,
        )
    }

    #[test]
    fn a_release_is_downloaded_once_and_unpacked() {
        let (cache, (address, server)) = (tempfile::tempdir().unwrap(), serve_once(200, archive()));
        let program = fetch_from(&address, cache.path()).unwrap();
        assert_eq!(server.join().unwrap(), format!("/{VERSION}/Godot_v{VERSION}_test.zip"));
        assert_eq!(fs::read(&program).unwrap(), b"editor");
        #[cfg(unix)]
        assert!(which::which(&program).is_ok(), "it is not executable");
        // The server is gone by now.
        assert_eq!(fetch_from(&address, cache.path()).unwrap(), program);
    }

    #[test]
    fn a_bad_download_is_refused_and_leaves_nothing_behind() {
        let tampered = [archive(), vec![0]].concat();
        for (status, body, cause) in
            [(200, tampered, "has the checksum"), (404, vec![], "cannot download")]
        {
            let (cache, (address, _)) = (tempfile::tempdir().unwrap(), serve_once(status, body));
            let error = fetch_from(&address, cache.path()).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
            assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0);
        }
    }
}
