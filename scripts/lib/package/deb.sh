# shellcheck shell=bash
# The Debian package.

# Prints, as a Depends field, the packages that the programs and libraries under $1 link to. $2 is a scratch folder.
# OpenGL and Intel's run-time are left out, since Cloister works without either.
linked_packages() (
  mkdir -p "$2/debian"
  cd "$2" && touch debian/control
  find "$1" -type f \( -name '*.so' -o -name java \) ! -name libprism_es2.so ! -name '*cloister_hardware*' \
    ! -name '*.signed.so' -exec dpkg-shlibdeps -O -l"$1"/{native,runtime/lib,runtime/lib/server} {} + 2>log |
    sed 's/^shlibs:Depends=//' || die "$(grep -v warning: log)"
)

# Packs the prefix $1 as /usr, by way of the scratch folder $2, into the folder $3. The rest are options of dpkg-deb.
build_deb() {
  local root=$2/root libraries
  local maintainer="${DEBFULLNAME:-Cloister} <${DEBEMAIL:-nobody@cloister.invalid}>"
  local variant=(OTHER=cloister-sgx "SUGGESTS=tpm2-tools" "ENGINES=It was built without the SGX engines.")
  if [[ $NAME == cloister-sgx ]]; then
    variant=(OTHER=cloister "SUGGESTS=tpm2-tools, libsgx-urts, libsgx-dcap-ql, libsgx-dcap-default-qpl"
      "ENGINES=It has the SGX enclaves, which have never run on SGX hardware.")
  fi

  mkdir -p "$root/DEBIAN"
  # The ahead-of-time cache depends on the jar's time, which links keep, and which dpkg-deb must not clamp.
  cp -al "$1" "$root/usr"
  unset SOURCE_DATE_EPOCH
  mv "$root"/usr/share/zsh/{site-functions,vendor-completions}
  [[ $NAME == cloister ]] || install -Dm644 "$root"/usr/share/doc/{cloister,"$NAME"}/copyright

  libraries=$(linked_packages "$root/usr/lib/cloister" "$2")
  fill debian/control "NAME=$NAME" "MAINTAINER=$maintainer" "LIBRARIES=$libraries" "${variant[@]}" \
    "SIZE=$(du -sk --apparent-size "$root/usr" | cut -f1)" >"$root/DEBIAN/control"
  (cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
  dpkg-deb --root-owner-group "${@:4}" --build "$root" "$3" >/dev/null
}
