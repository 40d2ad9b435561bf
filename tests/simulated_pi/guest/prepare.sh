#!/bin/bash
# Makes a Debian root pose as Raspberry Pi OS on a Pi 5, before Dice Companion is installed.
set -euo pipefail
[[ -e /etc/dice-companion-trial ]] || { echo "This runs only inside the simulated Pi." >&2 && exit 2; }
here=$(dirname "$0")
kernel=$(basename "$(readlink /vmlinuz)" | cut -d- -f2-)

mkdir -p /tmp/board
cp "$here/board.c" /tmp/board
echo 'obj-m := board.o' >/tmp/board/Kbuild
make --silent -C "/lib/modules/$kernel/build" M=/tmp/board modules
install -D /tmp/board/board.ko "/lib/modules/$kernel/extra/board.ko"
depmod "$kernel"
mktirfs -o /boot/initrd -m no -M no --include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4 "$kernel"
printf '%s\n' board i2c-dev spidev virtio_rng virtio_console >/etc/modules-load.d/board.conf
printf 'SUBSYSTEM=="%s", GROUP="%s", MODE="0660"\n' gpio gpio i2c-dev i2c spidev spi >/etc/udev/rules.d/99-board.rules
echo '/dev/vda / ext4 defaults,noatime 0 1' >/etc/fstab
echo raspberrypi >/etc/hostname

# These hide the stand-ins and Debian's old gpiozero. The versions are those of Raspberry Pi OS.
pip install --quiet --break-system-packages --ignore-installed --no-deps gpiozero==2.0.1 lgpio==0.2.2.0
cp "$here/picamera2.py" /src/tests/devices/cameras/fake_picamera2.py /usr/local/lib/python3.11/dist-packages

install "$here/agent.sh" /usr/local/bin/agent
printf '%s\n' '[Service]' ExecStart=/usr/local/bin/agent '[Install]' WantedBy=multi-user.target \
    >/etc/systemd/system/agent.service
systemctl --quiet enable agent

# The trial boots two dozen times, so a boot is spared what a PC does for itself. QEMU takes the kernel unpacked.
python3 -c '
import lzma, sys
packed = open("/vmlinuz", "rb").read()
sys.stdout.buffer.write(lzma.LZMADecompressor().decompress(packed[packed.index(b"\xfd7zXZ\0"):]))' >/boot/vmlinux
systemctl --quiet mask apt-daily{,-upgrade}.timer dpkg-db-backup.timer e2scrub_{all.timer,reap.service} \
    fstrim.timer getty.target NetworkManager-wait-online.service modprobe@.service dev-{hugepages,mqueue}.mount \
    sys-{fs-fuse-connections,kernel-{config,debug,tracing}}.mount proc-sys-fs-binfmt_misc.automount \
    systemd-{binfmt,logind,pstore,update-utmp,update-utmp-runlevel,sysusers}.service
ln -sf /dev/null /etc/udev/rules.d/80-drivers.rules
mkdir -p /etc/systemd/system/systemd-udev-trigger.service.d
printf '%s\n' '[Service]' ExecStart= \
    "ExecStart=udevadm trigger --action=add $(echo --subsystem-match={block,gpio,i2c-dev,spidev,virtio-ports})" \
    >/etc/systemd/system/systemd-udev-trigger.service.d/few.conf
