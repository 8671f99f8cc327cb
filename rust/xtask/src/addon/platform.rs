//! The platforms that the library can be built for.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    /// Godot's feature tags.
    pub os: &'static str,
    pub arch: &'static str,
    /// Rust's target.
    pub triple: &'static str,
}

impl Platform {
    pub const ALL: [Self; 9] = [
        Self { os: "linux", arch: "x86_64", triple: "x86_64-unknown-linux-gnu" },
        Self { os: "linux", arch: "arm64", triple: "aarch64-unknown-linux-gnu" },
        Self { os: "windows", arch: "x86_64", triple: "x86_64-pc-windows-msvc" },
        Self { os: "windows", arch: "arm64", triple: "aarch64-pc-windows-msvc" },
        Self { os: "macos", arch: "x86_64", triple: "x86_64-apple-darwin" },
        Self { os: "macos", arch: "arm64", triple: "aarch64-apple-darwin" },
        Self { os: "android", arch: "x86_64", triple: "x86_64-linux-android" },
        Self { os: "android", arch: "arm64", triple: "aarch64-linux-android" },
        Self { os: "ios", arch: "arm64", triple: "aarch64-apple-ios" },
    ];

    pub fn host() -> Result<Self> {
        format!("{OS}.{}", ARCH.replace("aarch64", "arm64")).parse()
    }

    /// The name of a shared library there.
    pub fn library_file(self, stem: &str) -> String {
        match self.os {
            "windows" => format!("{stem}.dll"),
            "macos" | "ios" => format!("lib{stem}.dylib"),
            _ => format!("lib{stem}.so"),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.os, self.arch)
    }
}

impl FromStr for Platform {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = Self::ALL.map(|platform| platform.to_string());
        let index = names.iter().position(|it| it == name);
        let index = index.with_context(|| format!("{name} is none of {}", names.join(", ")))?;
        Ok(Self::ALL[index])
    }
}
