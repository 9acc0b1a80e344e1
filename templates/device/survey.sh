# Prints what the device is, as lines of "KEY VALUE", and then its /proc/cpuinfo.
for tool in cat chmod cut df du env find grep head id ln mktemp readlink sed sha256sum sleep tail tar tr uname; do
  command -v "$tool" >/dev/null || { echo "it has no '$tool'; BusyBox has all that envgen uses" >&2 && exit 1; }
done
[ -r /proc/cpuinfo ] || { echo 'it has no /proc' >&2 && exit 1; }

echo "kernel $(uname -r)"
sed -n 's/^KernelPageSize: */page /p' /proc/$$/smaps 2>/dev/null | head -n 1
cd /sys 2>/dev/null || cd / || exit
# QEMU for user mode gives another machine's name than the kernel has.
kernel=$(cat /proc/sys/kernel/arch 2>/dev/null || sed -n 's/^vendor_id.*/x86_64/p' /proc/cpuinfo | head -n 1)
case $kernel:$(uname -m) in x86_64:[ar]* | aarch64:[rx]*) is_foreign=true ;; *) is_foreign=false ;; esac
if $is_foreign || [ -d firmware/qemu_fw_cfg ] ||
  grep -Eqis 'qemu|dummy-virt|riscv-virtio|ranchu|goldfish' /proc/cpuinfo class/dmi/id/sys_vendor \
    firmware/devicetree/base/compatible firmware/devicetree/base/fw-cfg*/compatible; then
  echo 'machine qemu'
elif grep -Eqs ' hypervisor|virtio' /proc/cpuinfo /proc/interrupts; then
  echo 'machine virtual'
fi
echo cpuinfo
cat /proc/cpuinfo
