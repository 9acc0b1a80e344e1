# Prints what the device is, as lines of "KEY VALUE", and then its /proc/cpuinfo.
for tool in cat cut df du env find grep ln readlink sha256sum sleep tar; do
  command -v "$tool" >/dev/null || { echo "it has no '$tool'; BusyBox has all that envgen uses" >&2 && exit 1; }
done
[ -r /proc/cpuinfo ] || { echo 'it has no /proc' >&2 && exit 1; }

echo "kernel $(uname -r)"
sed -n 's/^KernelPageSize: */page /p' /proc/$$/smaps 2>/dev/null | head -n 1
cd /sys 2>/dev/null || cd / || exit
if [ -d firmware/qemu_fw_cfg ] ||
  grep -Eqis 'qemu|dummy-virt|riscv-virtio|ranchu|goldfish' /proc/cpuinfo class/dmi/id/sys_vendor \
    firmware/devicetree/base/compatible firmware/devicetree/base/fw-cfg*/compatible; then
  echo 'machine qemu'
elif grep -Eqs ' hypervisor|virtio' /proc/cpuinfo /proc/interrupts; then
  echo 'machine virtual'
fi
echo cpuinfo
cat /proc/cpuinfo
