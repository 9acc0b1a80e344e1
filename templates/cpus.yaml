# The CPUs that a board can have, and their features. templates/keys.yaml explains the keys of a CPU,
# which a board's own `cpu` has too. These four are only for this table:
#
#   id          its "CPU implementer" and "CPU part" in /proc/cpuinfo
#   safest-for  the kind of code for which `envgen probe` proposes it, if no file names a CPU
#   peers       a pattern for the values of -mcpu that make code of that kind
#   qemu-adds   the features that QEMU's model has beyond the CPU's own and optional ones
#
# A feature has these keys, all optional:
#
#   flag        what -march gains for it, or else a flag of its own
#   part-of     a pattern for the values of `march` that include it
#   needs       a feature without which it cannot be
#   linux       its name in /proc/cpuinfo, if that is another
#   llvm        its name for the audit's disassembler
#   qemu        the properties that turn it on and off, or false if QEMU cannot run it

features:
  arm:
    idiv: {part-of: armv7ve|armv8, linux: idivt}
    crc: {flag: +crc, part-of: 'armv8\.', linux: crc32, llvm: crc}
    aes: {llvm: aes}
    sha2: {llvm: sha2}
    fp16: {flag: +fp16, linux: asimdhp, llvm: fullfp16}
    dotprod: {flag: +dotprod, linux: asimddp, llvm: dotprod}
    bf16: {linux: asimdbf16, llvm: bf16}
    i8mm: {llvm: i8mm}
  aarch64:
    crc: {flag: +crc, part-of: 'armv8\.|armv9', linux: crc32, llvm: crc}
    aes: {flag: +aes, llvm: aes}
    sha2: {flag: +sha2, llvm: sha2}
    sha3: {flag: +sha3, needs: sha2, llvm: sha3}
    sm4: {flag: +sm4, llvm: sm4}
    lse: {flag: +lse, part-of: 'armv8\.|armv9', linux: atomics, llvm: lse}
    fp16: {flag: +fp16, linux: asimdhp, llvm: fullfp16}
    dotprod: {flag: +dotprod, part-of: 'armv8\.[4-9]|armv9', linux: asimddp, llvm: dotprod}
    rcpc2: {part-of: 'armv8\.[4-9]|armv9', linux: ilrcpc, llvm: rcpc-immo}
    bf16: {flag: +bf16, part-of: 'armv8\.[6-9]', llvm: bf16}
    i8mm: {flag: +i8mm, part-of: 'armv8\.[6-9]', llvm: i8mm}
    sve: {flag: +sve, needs: fp16, llvm: sve, qemu: sve}
    sve2: {flag: +sve2, needs: sve, llvm: sve2}
  riscv64:
    # Kernels also list `v` for T-Head's older draft, which is encoded differently.
    v: {flag: v, linux: zve64d, qemu: v}
    zfhmin: {flag: _zfhmin, qemu: zfhmin}
    zba: {flag: _zba, qemu: zba}
    zbb: {flag: _zbb, qemu: zbb}
    zbs: {flag: _zbs, qemu: zbs}
  x86_64:
    sse4: {flag: -msse4.2, part-of: 'v[2-4]|sandybridge|haswell', linux: sse4_2,
      qemu: [ssse3, sse4.1, sse4.2, popcnt]}
    aes: {qemu: [aes, pclmulqdq]}
    avx: {flag: -mavx, part-of: 'v[34]|sandybridge|haswell', needs: sse4, qemu: [avx, xsave]}
    avx2: {flag: -mavx2, part-of: &v3 'v[34]|haswell', needs: avx, qemu: avx2}
    fma: {flag: -mfma, part-of: *v3, needs: avx, qemu: fma}
    f16c: {flag: -mf16c, part-of: *v3, needs: avx, qemu: f16c}
    bmi2: {flag: -mbmi2, part-of: *v3, qemu: [bmi1, bmi2]}
    movbe: {flag: -mmovbe, part-of: *v3, qemu: [movbe, abm]}
    # No compiler is told of it, so that the smoke test can run. The runtimes choose such kernels by themselves.
    avx512: {needs: avx2, linux: avx512vl, qemu: false}

cpus:
  arm1176jzf-s:
    summary: Armv6 with VFP, as in the Raspberry Pi 1 and Zero
    id: 0x41 0xb76
    architecture: arm
    arch: armv6
    processor: armv6l
    march: armv6kz
    flags: -marm
    fpus: [vfp]
    qemu: arm1176
    llvm: arm1176jzf-s
    spellings: {openblas: ARMV6}
    safest-for: armv6

  cortex-a8:
    summary: 32-bit Armv7
    id: 0x41 0xc08
    architecture: arm
    arch: armv7-a
    march: armv7-a
    flags: -mthumb
    fpus: [neon, vfpv3-d16]
    qemu: cortex-a8
    llvm: cortex-a8
    spellings: {compute-library: armv7a, openblas: ARMV7}
    safest-for: armv7
  cortex-a9:
    like: cortex-a8
    id: 0x41 0xc09
    qemu: cortex-a9
    llvm: cortex-a9
    spellings: {openblas: CORTEXA9}
  cortex-a7:
    like: cortex-a8
    summary: 32-bit Armv7 with division and VFPv4
    id: 0x41 0xc07
    march: armv7ve
    fpus: [neon-vfpv4, neon, vfpv4-d16, vfpv3-d16]
    qemu: cortex-a7
    llvm: cortex-a7
    safest-for: armv7ve
    peers: '^cortex-a(7|[1-9][0-9])'
  cortex-a5:
    like: cortex-a7
    summary: 32-bit Armv7 with VFPv4
    id: 0x41 0xc05
    march: armv7-a
    llvm: cortex-a5
  cortex-a15: {like: cortex-a7, id: 0x41 0xc0f, qemu: cortex-a15, llvm: cortex-a15, spellings: {openblas: CORTEXA15}}
  cortex-a12: {like: cortex-a15, id: 0x41 0xc0d}
  cortex-a17: {like: cortex-a15, id: 0x41 0xc0e}
  cortex-a32:
    like: cortex-a7 # To a recipe it is an Armv7, since some take any Armv8 to have 64 bits.
    summary: 32-bit Armv8
    id: 0x41 0xd01
    march: armv8-a
    features: [crc]
    optional: [aes, sha2]
    fpus: [neon-fp-armv8]
    qemu: max
    qemu-adds: [fp16, dotprod, bf16, i8mm]
    llvm: cortex-a32

  cortex-a53:
    summary: Armv8
    id: 0x41 0xd03
    architecture: aarch64
    arch: armv8-a
    march: armv8-a
    features: [crc]
    optional: [aes, sha2]
    as-32-bit: {like: cortex-a32}
    qemu: cortex-a53
    llvm: cortex-a53
    spellings: {compute-library: armv8a, openblas: CORTEXA53}
    safest-for: armv8
  cortex-a35: {like: cortex-a53, id: 0x41 0xd04, qemu: cortex-a35, spellings: {openblas: ARMV8}}
  cortex-a34: {like: cortex-a35, id: 0x41 0xd02, as-32-bit: false}
  cortex-a57: {like: cortex-a53, id: 0x41 0xd07, qemu: cortex-a57, spellings: {openblas: CORTEXA57}}
  cortex-a72: {like: cortex-a53, id: 0x41 0xd08, qemu: cortex-a72, spellings: {openblas: CORTEXA72}}
  cortex-a73: {like: cortex-a72, id: 0x41 0xd09}

  cortex-a55:
    like: cortex-a53
    summary: Armv8.2 with half precision and dot products
    id: 0x41 0xd05
    arch: armv8.2-a
    march: armv8.2-a
    features: [fp16, dotprod]
    as-32-bit: {like: cortex-a32, march: armv8.2-a, features: [fp16, dotprod], llvm: cortex-a55}
    qemu: cortex-a55
    llvm: cortex-a55
    spellings: {compute-library: armv8.2-a, openblas: ARMV8}
    safest-for: armv8.2
    peers: '^(cortex-(a55|a65|a7[5-8]|a[357][0-9]{2}|x)|neoverse)'
  cortex-a65: {like: cortex-a55, id: 0x41 0xd06, as-32-bit: false}
  cortex-a65ae: {like: cortex-a65, id: 0x41 0xd43}
  cortex-a75: {like: cortex-a55, id: 0x41 0xd0a}
  cortex-a76: {like: cortex-a55, id: 0x41 0xd0b, qemu: cortex-a76, llvm: cortex-a76, spellings: {openblas: CORTEXA76}}
  cortex-a76ae: {like: cortex-a76, id: 0x41 0xd0e}
  cortex-a77: {like: cortex-a76, id: 0x41 0xd0d}
  cortex-a78: {like: cortex-a76, id: 0x41 0xd41}
  cortex-a78ae: {like: cortex-a76, id: 0x41 0xd42}
  cortex-a78c: {like: cortex-a76, id: 0x41 0xd4b, llvm: cortex-a78c}
  neoverse-n1: {like: cortex-a76, id: 0x41 0xd0c, qemu: neoverse-n1}

  # SVE is optional from here on, since many chips and kernels turn it off.
  neoverse-v1:
    like: cortex-a76
    summary: Armv8.4 with bfloat16 and 8-bit matrices
    id: 0x41 0xd40
    arch: armv8.4-a
    march: armv8.4-a
    features: [bf16, i8mm]
    optional: [aes, sha2, sha3, sm4, sve]
    qemu: neoverse-v1
    llvm: neoverse-v1
  cortex-a710:
    like: neoverse-v1
    summary: Armv9 with bfloat16 and 8-bit matrices
    id: 0x41 0xd47
    arch: armv9-a
    march: armv8.5-a # It is what Armv9 has without SVE.
    optional: [aes, sha2, sha3, sm4, sve, sve2]
    qemu: cortex-a710
    llvm: cortex-a710
  cortex-a510: {like: cortex-a710, id: 0x41 0xd46}
  cortex-a715: {like: cortex-a710, id: 0x41 0xd4d, as-32-bit: false}
  cortex-a320: {like: cortex-a715, id: 0x41 0xd8f, tune: cortex-a520}
  cortex-a520: {like: cortex-a715, id: 0x41 0xd80}
  cortex-a520ae: {like: cortex-a715, id: 0x41 0xd88, tune: cortex-a520}
  cortex-a720: {like: cortex-a715, id: 0x41 0xd81}
  cortex-a720ae: {like: cortex-a715, id: 0x41 0xd89, tune: cortex-a720}
  cortex-a725: {like: cortex-a715, id: 0x41 0xd87, tune: cortex-a720}
  neoverse-n2: {like: cortex-a710, id: 0x41 0xd49, qemu: neoverse-n2}
  neoverse-n3: {like: neoverse-n2, id: 0x41 0xd8e, as-32-bit: false, tune: neoverse-n2}
  neoverse-v2: {like: neoverse-n2, id: 0x41 0xd4f, as-32-bit: false}
  neoverse-v3: {like: neoverse-v2, id: 0x41 0xd84, tune: neoverse-v2}

  rv64gc:
    summary: Any 64-bit RISC-V that runs Linux
    architecture: riscv64
    arch: rv64gc
    march: rv64gc
    tune: rocket
    flags: -mabi=lp64d
    extensions: rv64i_m_a_f_d_c
    qemu: sifive-u54
    spellings: {openblas: RISCV64_GENERIC}
    safest-for: riscv
  rv64gcv:
    like: rv64gc
    summary: 64-bit RISC-V with vector 1.0
    arch: rv64gcv
    tune: rocket
    features: [v]
    safest-for: riscv-vector
  sifive-u74:
    like: rv64gc
    summary: SiFive's 64-bit RISC-V, as in the FU740 and the JH7110
    tune: sifive-7-series
    optional: [zba, zbb]
  rva22:
    like: rv64gc
    summary: 64-bit RISC-V of the profile RVA22
    tune: rocket
    features: [zfhmin, zba, zbb, zbs]
    optional: [v]
    extensions: rv64i_m_a_f_d_c_b_za64rs_zic64b_zicbom_zicboz_ziccamoa_ziccif_zicclsm_ziccrse_zkt
  thead-c906:
    like: rv64gc
    summary: T-Head's 64-bit RISC-V, with vector 0.7
    tune: rocket # Compilers agree on no name for the C906, and all know this core.
    # T-Head's own compilers call the whole set xthead or xtheadc.
    extensions: "rv64i_m_a_f_d_c_zfh_zfhmin_xtheadvector_xthead_xtheadc_xtheadba_xtheadbb_xtheadbs\
      _xtheadcmo_xtheadcondmov_xtheadfmemidx_xtheadmac_xtheadmemidx_xtheadmempair_xtheadsync"
    qemu: thead-c906
    safest-for: riscv-thead

  x86-64:
    summary: Any x86-64
    architecture: x86_64
    arch: x86-64
    march: x86-64
    tune: generic
    qemu: qemu64,pni=off,cx16=off,check=off
    spellings: {compute-library: x86_64}
    safest-for: x86-64
  x86-64-v1: {like: x86-64, tune: generic}
  x86-64-v2:
    like: x86-64
    summary: x86-64 with SSE4.2
    march: x86-64-v2
    tune: generic
    qemu: Nehalem,check=off
    safest-for: x86-64-v2
  sandybridge:
    like: x86-64
    summary: x86-64-v2 with AVX
    march: sandybridge
    features: [aes]
    qemu: SandyBridge,check=off
  haswell:
    like: x86-64
    summary: x86-64-v3, tuned for Intel's first such CPU
    march: haswell
    features: [aes]
    qemu: Haswell-noTSX,check=off
  x86-64-v3:
    like: haswell
    summary: x86-64 with AVX2 and FMA
    march: x86-64-v3
    features: [no-aes]
    tune: generic
    safest-for: x86-64-v3
  x86-64-v4:
    like: x86-64-v3
    summary: x86-64 with AVX-512
    tune: generic
    features: [avx512]
    safest-for: x86-64-v4
