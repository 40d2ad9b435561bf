#!/bin/bash
# Stands in for what only a Raspberry Pi has: its boot folder, and three packages from its own archive.
# shellcheck source=systemd/trial/common.sh
source "$(dirname "$0")/common.sh"

archive=/srv/stand-ins

# package NAME DEPENDENCIES FILE, with the file's text on standard input
package() {
    local tree deb=$archive/$1.deb
    tree=$(mktemp -d)
    chmod 755 "$tree"
    install -D -m 755 /dev/stdin "$tree$3"
    mkdir "$tree/DEBIAN"
    printf '%s\n' "Package: $1" "Version: 1" "Architecture: all" "Maintainer: Dice Companion" "Depends: $2" \
        "Description: stand-in" >"$tree/DEBIAN/control"
    dpkg-deb --build "$tree" "$deb" >/dev/null
    {
        dpkg-deb --field "$deb"
        printf '%s\n' "Filename: ./$1.deb" "Size: $(stat -c %s "$deb")" "SHA256: $(sha256sum <"$deb" | cut -c-64)" ""
    } >>"$archive/Packages"
}

mkdir -p "$archive" /boot/firmware
touch /boot/firmware/config.txt
echo "deb [trusted=yes] file:$archive ./" >/etc/apt/sources.list.d/stand-ins.list

package python3-picamera2 'python3-bottleneck, python3-pil' /usr/lib/python3/dist-packages/picamera2.py <<'END'
# Like the real one, this imports a module that apt compiled against its own numpy.
import bottleneck

class Picamera2:
    def __init__(self, *args, **kwargs):
        raise IndexError("list index out of range")

    @staticmethod
    def global_camera_info():
        return []
END

package python3-lgpio python3 /usr/lib/python3/dist-packages/lgpio.py <<'END'
# Like the real one, this needs a working directory that it can write in.
open(".lgd-nfy0", "w").close()
END

package raspi-config bash /usr/bin/raspi-config <<'END'
#!/bin/bash
case "$*" in
'nonint do_i2c 0') line=dtparam=i2c_arm=on ;;
'nonint do_spi 0') line=dtparam=spi=on ;;
*) exit 1 ;;
esac
grep -qx "$line" /boot/firmware/config.txt || echo "$line" >>/boot/firmware/config.txt
END
