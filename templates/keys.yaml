# What each key means, for `envgen schema`, and through that for the Reference and the man pages.
# The keys themselves are in the tables of cmd/envgen/spec/. A key that has keys or choices of its
# own is a mapping here, with its own description under `about`.

board: &board
  about: Required. A shipped board's name, the path of a board's file, or a mapping of a board's keys.
  format: &format The version of this file format, which is 1.
  extends: A shipped board's name or a path. This file changes that board. A board written inside a profile cannot use it.
  name: The board's name in reports. The default is the file's name, or else the CPU's.
  os: The operating system, `linux` (the default), `windows` or `android`. Only a Linux board has `libc`, `kernel`, `rootfs`, `sysroot` and `emulator`.
  libc: The board's C library. The default is `glibc`.
  arch: The CPU's architecture. It follows from `cpu`, and must agree with it if you give it.
  cpu:
    about: Required. A name from the table of CPUs, the text of the board's `/proc/cpuinfo`, or a mapping that describes a CPU. It decides the compiler's flags, what the audit allows and what QEMU emulates.
    name: Required. The CPU's name in reports.
    like: A CPU of the table, which supplies every key that is left out. Without it, give `architecture`, `arch`, `march` and `qemu`, and on 32-bit Arm `fpus`.
    summary: What the CPU is.
    architecture: Its instruction set.
    arch: The version of that instruction set, which recipes see.
    processor: What `uname -m` prints there.
    march: The compiler's `-march`, to which the features are added.
    tune: The compiler's `-mtune`. It is left out if the compiler does not know it.
    flags: Further flags, such as `-mthumb`.
    features: Features to add, and with `no-` before them, features to remove.
    optional: Features that only some chips with this CPU have.
    fpus: On 32-bit Arm, the floating-point units that it can have, the fullest first.
    extensions: On RISC-V, what it has besides its features, as an ELF file's attributes name them.
    qemu: QEMU's `-cpu`. envgen takes that model to have the CPU's features, with the optional ones.
    llvm: On Arm, the CPU that the audit's disassembler starts from.
    spellings: For each recipe that has names of its own for CPUs, the name of this one.
  features: The features that this chip has beyond those of its `cpu`, and with `no-` before them, those that it lacks.
  fpu: For a 32-bit Arm CPU, its floating-point unit. It is required if the CPU can have several.
  float-abi: Required for a 32-bit Arm system, also on a 64-bit core. Write `hard` if the board has `/lib/ld-linux-armhf.so.3`, and otherwise `softfp`.
  page-size: The size of the kernel's memory pages in bytes, which the audit checks files against. The default is 4096.
  kernel: The kernel's version, such as `4.9`. The audit checks files against it, and QEMU reports it to programs.
  rootfs:
    about: Required on Linux. The files that the board has. The audit and the smoke test see only these and the tarball. The word `toolchain` takes the toolchain's own libraries in their place.
    debian: &debian
      about: Debian packages and their dependencies, which are unpacked without running their scripts.
      url: &archive The address of a Debian-style archive. The default is Debian's own.
      suite: &suite Required. The archive's suite, such as `bookworm`. One that ends in `/` is a flat repository.
      components: &components The archive's components. The default is `main`.
      key: &key A file with the archive's public key, armoured or not. The default is Debian's keys.
      arch: Debian's name for the architecture. It follows from the board, and must agree with it if you give it.
      packages: The packages to unpack. The default is `libc6`.
      repositories:
        about: Further archives to take packages from.
        url: Required. The archive's address.
        suite: *suite
        components: *components
        key: *key
    path: &filesystem A folder, an archive or a firmware image on this machine. The files may be packed in one top folder.
    partition: &partition For an image with several root filesystems that differ, the number or the name of one.
    url: &url Addresses to download it from, in place of `path`. They are tried in order.
    sha256: &sha256 Required with `url`. The hash of the download.
    redistribute: &redistribute Write `false` to keep it out of sealed contexts.
    exclude: &exclude Patterns of files to leave out. They start at the top, and `*` also matches `/`.
    include: &include Patterns of files to take although envgen would leave them out, or refuse them as private keys.
  sysroot:
    about: The headers and libraries that the compiler links against. The default is `rootfs` for the `llvm` toolchain and for `distro` with `target-packages`, and otherwise `toolchain`. A `debian` sysroot also gets the development packages of libc and libstdc++.
    debian: *debian
    path: *filesystem
    partition: *partition
    url: *url
    sha256: *sha256
    redistribute: *redistribute
    exclude: *exclude
    include: *include
  emulator:
    about: A vendor's own user-mode QEMU, which replaces Debian's.
    path: The program, or a folder or an archive that holds it.
    url: *url
    sha256: *sha256
    redistribute: *redistribute
    exclude: *exclude
    include: *include
    program: The program's path in the folder or archive. The default is the only `qemu-ARCH` there.
    cpu: The value of its `-cpu` option. The default is the board's CPU.
    packages: Debian packages with the libraries that the emulator needs.

profile:
  format: *format
  extends: A shipped profile's name or a path. This file changes that profile.
  name: The name of the tarball and of its top folder. The default is the file's name, or `artifact` on standard input. It is not inherited.
  board: *board
  base: The Debian image in which everything is built. The default is `debian:trixie-slim`.
  toolchain:
    about: The compiler.
    kind: On Linux `distro`, `llvm`, `zig` or `sdk`; on Windows `mingw`; on Android `ndk`. On Linux the default is `distro`, but `zig` for an Armv6 with hard float.
    packages: Debian packages that the compiler needs, such as `libc6-i386` or `zlib1g:i386` for a 32-bit one.
    flags: Arguments to add to every compile. Here and in the next two keys, `@SDK@` stands for the SDK's top folder.
    link-flags: Arguments to add to the end of every link.
    environment: Variables that only the toolchain's programs get. Their values are treated as secrets, unless they start with `@SDK@`.
    path: The SDK or NDK, as a folder, a tar or zip archive, or a Yocto installer.
    url: *url
    sha256: *sha256
    redistribute: *redistribute
    exclude: *exclude
    include: Patterns of private keys in the SDK that a sealed context may hold.
    setup: Yocto's setup file, whose `CC` gives the compiler, the sysroot and the flags. The default is the only `environment-setup-*`. This path and the next three start at the top of the SDK.
    compiler: The C compiler, in place of a setup file. The C++ compiler and binutils must be beside it. The default is the only `aarch64*-gcc`, `arm*-gcc` or `riscv64*-gcc` under a `bin/`.
    sysroot: The SDK's copy of the board's headers and libraries. The default is the compiler's own, or else the only folder with `usr/include/stdio.h`.
    library-path: Folders of libraries that the compiler needs in order to start.
    abi: Android's name for the architecture. It follows from the board's CPU, and must agree with it if you give it.
    api: Required for an NDK. The oldest Android API level to run on.
    glibc: For `zig`, the oldest glibc to run on. The default is 2.17, and 2.27 on RISC-V.
  link: With `static`, programs hold all their libraries and libraries are `.a` files, so the board needs no `rootfs`. The default is `dynamic`.
  stack: The recipes to build, each with its `version` and options; `{}` takes the defaults. A profile needs this or `projects`.
  projects:
    about: Your own software, by name. Each project joins the stack.
    source: Required. The path of a folder or an archive, or a mapping like the `source` of a recipe's release.
    build: The project's build system. A project needs this or `script`.
    script: Shell commands that build the project and install it into `$PREFIX`.
    version: The version for the SBOM. The default is `0`.
    licence: The licence for the SBOM. The default is `NOASSERTION`.
    licence-files: &licence-files Files of the source to ship under `share/licences/NAME/`.
    folder: The folder of the source that holds the build files. The project's shell commands run there.
    patches: Patch files, which are applied in order with `-p1` and no fuzz. Together they may have 4 MiB.
    needs: Recipes and projects to link against, by name or as in a recipe's `needs`.
    prepare: Shell commands that run before the project is configured.
    options: Arguments for `cmake`, `meson setup`, `configure` or `make`. Each item is one argument.
    generate: Targets to make after configuring, such as generated sources.
    hook: Shell commands that run after configuring and generating, and before the build.
    targets: The only targets to make. The default is to build everything and then install it.
    copy: 'Files that the project does not install, each as `PLACE: FILE`. FILE is looked for in the build folder, and then in the source.'
    ship: Patterns of the files to ship, such as `bin/*`. The default is everything. Licences and `lib/*.so*` are always shipped.
    smoke: Test cases, as in a recipe's `smoke`. A case without a `name` gets its number.
  wheels:
    about: Python packages to build from their source distributions, for the Python in the board's `rootfs`. An item is `NAME==VERSION`, or a mapping.
    package: Required. The package, as `NAME==VERSION`.
    options: Settings for its build backend, each as `KEY=VALUE`, as `pip --config-settings` takes them.
    variables: Environment variables for its build, such as `CMAKE_ARGS`. They are recorded in the tarball.
    builds-with: &builds-with Python packages that its build needs, besides those that its `pyproject.toml` names.
    requires: &requires Python packages that it needs on the board, besides those that its `PKG-INFO` names.
    needs: Recipes and projects to link against, as for a project. Their shared libraries are copied into the wheel.
    prepare: Shell commands that run in its source before it is built.
    licence: The licence for the SBOM. The default is `NOASSERTION`.
  smoke:
    about: Your models and Python scripts, which the smoke test runs.
    name: The report calls the case `model/NAME-BACKEND` or `script/NAME`. The default is made from the file name.
    model: The model's file. A case needs this or `script`. The shipped recipes read `.tflite`, `.onnx` and `.armnn`.
    inputs: One file, a list in the model's order, or a mapping of tensor names to files. With `expected`, every input needs a file. Without it, the others are made up.
    expected: The right outputs, in the same form as `inputs`. Outputs that you leave out are not compared. For `.onnx` and `.tflite`, the default is what the official runtime gives.
    shapes: For made-up inputs, the length of a dimension by its name in the model, or the whole shape of an input.
    values: For made-up inputs, the numbers of an input. A single number fills the whole input.
    data: Where the separate files of the model's weights are, by the names that the model has for them. The default is beside the model, and never outside its folder.
    backends: &backends The backends to run the model on. The default is all that read its format. Arm NN has `CpuRef`, `CpuAcc` and `GpuAcc`, and the same after `delegate-`. TF Lite's own kernels are `tflite`. ONNX Runtime has `onnxruntime` and `xnnpack`.
    tolerance: &tolerance The largest absolute difference from an expected value. 8-bit values are compared as they are stored.
    top-k: &top-k The positions of this many largest values must agree, in order. The values are then compared only if `tolerance` is given too.
    timeout: &timeout The seconds that the case may take, under QEMU or on a device. The default is 300.
    script: A Python file, which the board's Python runs with the profile's wheels, in the tarball's folder. It must exit with 0.
    files: Files whose paths the script gets as its arguments, such as a large model. They are not packed.
    expect: Text that the script's output must contain.
  models:
    about: TensorFlow models to convert to TF Lite, by name.
    frozen-graph: A binary GraphDef file. A model needs this or `saved-model`.
    saved-model: The folder that `tf.saved_model.save` wrote.
    signature: The SavedModel's signature. The default is `serving_default`.
    inputs: The name and shape of each input. A frozen graph needs it. A SavedModel's default is its own inputs with a batch of one.
    outputs: The names of the outputs. A frozen graph needs it. A SavedModel's default is all of them.
    quantise: Makes the weights and operators 8-bit, and gives the inputs and outputs this type. The default is to keep floats.
    calibration: '`quantise` needs this or `ranges`. A `.npy` or `.npz` file of typical inputs, one after another. For several inputs, write `{NAME: FILE}`.'
    ranges: 'For a graph that was trained for 8 bits, the lowest and highest value of each input, as in `{input: [-1, 1]}`.'
    default-range: With `ranges`, the range of any tensor for which the graph records none, such as `[0, 6]`.
    sample: The input for the smoke test, in the same form as `calibration`. The default is seeded random values.
    backends: *backends
    tolerance: *tolerance
    top-k: *top-k
    timeout: *timeout
  bundle: The toolchain's libraries to ship. Give a list of them, `auto` for those that the board lacks, or `all` for every one including libc.
  outputs: Further forms of the tarball's files, which are written beside it. Windows always gets `zip`.
  package:
    about: What the outputs `deb` and `oci` say about themselves.
    name: The name of the package, of the image, and of their folder in `/opt`. The default is made from the profile's `name`.
    version: The package's version and the image's tag. Raise it for each release, so that apt upgrades. The default is `0`.
    maintainer: Who answers for the package, as `NAME <ADDRESS>`.
    summary: One line that says what the package is.
  target-packages: Debian packages to add to the board's sysroot, such as `zlib1g-dev`.
  audit:
    about: What the audit needs to know about your software.
    library-path: Folders that your launcher puts in `LD_LIBRARY_PATH`. A relative one is in the tarball, and an absolute one is on the board.
    waive:
      about: Findings to accept. They are still reported, and fail nothing.
      file: A pattern of the files to which the waiver applies. The default is all files.
      reason: Required. Why the finding is acceptable. The report repeats it.
      check:
        about: Required. The name of one of the audit's checks.
        machine: It is an error if the board has no loader for the file's machine, class or byte order, or if a program or library is damaged or unreadable. A static program that the kernel may still start, or that may be firmware, gets a warning, as does any other unreadable file. LTO bitcode is not checked.
        float-abi: It is an error if a file, or a member of a static library, has another float ABI than the board's loader. Static programs may have any. Assembly that declares no ABI cannot be checked.
        isa: It is an error if the start-up code always reaches an instruction that the CPU lacks, or if a file has such instructions and nothing asks which CPU it runs on. It is a warning if they may never run, or if they belong to an extension that only some chips with that CPU have, such as AES. With no CPU given, RISC-V extensions beyond those of the board's C library get a warning.
        interpreter: It is an error if the board lacks the program's loader, and a warning if a shipped `libc.so.6` would run with the board's loader. The interpreters of scripts are not checked.
        needed: It is an error if the loader does not find a library. It is a warning if a library has no path to another audited one that it needs, if a folder is in `ld.so.conf` but not cached, if a library in a recipe's `opens` is absent, or if a library is found only through an `LD_LIBRARY_PATH` that a script seems to set. The check ignores `ld.so.preload` and hwcaps folders.
        file-type: It is an error if a program or library is really a web page, a Git LFS pointer, an archive or a file for another system, or if an inner archive is damaged, encrypted or past a limit. An empty library, or a link that was saved as text, is an error if something needs it and otherwise a warning. A program that is not executable gets a warning.
        symbol-version: It is an error if a library lacks a symbol version that is needed of it, and a warning if it has no versions at all. A change of ABI under the same version cannot be seen.
        undefined-symbol: It is an error if nothing that a program loads defines a symbol, if a library lacks a versioned or an `__atomic_` symbol, or if a C++ symbol exists only with the other string ABI. Other symbols that a library lacks get a warning, since it may be a plug-in, unless an audited program or Python supplies them. The check cannot tell whether the function is ever called, and does not read MIPS's GOT or Android's packed relocations.
        dlopen: It is a warning if a file calls `dlopen` and holds the name of a library that the loader would not find, or could not load. Names that are put together at run time cannot be seen.
        loader: It is an error if the loader refuses the file's header or tables, and a warning if a library that may be opened is marked `nodlopen`.
        relocation: It is an error if the loader does not implement one of the file's relocations. The contents of Android's packed relocations are not read.
        tls: It is an error if a library that is opened at run time needs more static thread-local storage than the loader reserves, and a warning if its program may be linked against it instead. The check knows neither the board's tunables nor what other opened libraries have taken.
        rpath: It is a warning if an entry of the search path is empty, relative, a mangled `$ORIGIN` or no folder on the board, and an error if that is why an audited library is not found. `$PLATFORM` is not expanded.
        page-size: It is an error if the segments cannot be mapped with the board's page size, or if the loader refuses their alignment. It is a warning if they are aligned to less but happen to fit. A page size that is compiled into the code cannot be seen.
        exec-stack: It is a warning if a file asks for an executable stack. With glibc 2.41 or later it is an error for a library that no audited program loads at start-up. The board's tunables are not known.
        textrel: Text relocations are an error in a program for musl and on Android, and a warning elsewhere. The board's security policy is not known.
        time64: It is a warning if a 32-bit file and a library that it needs call time functions of different sizes. The check cannot tell whether a `time_t` passes between them.
        kernel: It is an error if the file's ABI note asks for a newer kernel than the board's. For a dynamic program it is only a warning if the board's C library accepts that kernel. System calls are not checked.
        build-path: It is a warning if loaded data, or a `.pc`, `.cmake` or `.la` file, holds a path that the board lacks, with four or more names under `/home`, `/tmp`, `/build` or the like. The check cannot tell whether the path is ever opened.
  recipes: Folders that hold your own recipes.
  build:
    about: How the stack is compiled.
    tuned: The default, `true`, compiles files in batches. Write `false` to compile file by file, as upstream does.
    verify: Write `true` to check first that batching changes no call. That is slow, so the default is `false`.
  matrix: Several builds from one profile. Each key is a path as for `--set`, with the values to try. `exclude` lists patterns of labels to skip.

recipe:
  format: *format
  summary: Required. One line that says what the recipe builds.
  licence: Required. The licence, as an SPDX expression.
  licence-files: *licence-files
  cpe: &cpe The `VENDOR:PRODUCT` under which the National Vulnerability Database lists it, such as `google:protobuf`. It goes into the SBOM.
  systems: The operating systems that the recipe supports. The default is all.
  releases:
    about: Required. The releases by version, with the preferred one first.
    source: &source
      about: A tar archive, whose top folder is dropped if it has just one, a Debian package, a git repository or a local input. A release without one builds from `$RECIPE`.
      debian: A path in Debian's archive.
      date: A day on which the file was in Debian's archive, for the snapshot service.
      url: Addresses to download from, which are tried in order. It can be combined with `debian`.
      sha256: Required with `debian` or `url`. The hash of the download.
      git: A repository's address. `envgen build` fetches on the host with your git settings, so `ssh://` and `file://` work there. The pipe and the scripts fetch in their container.
      commit: The commit to take from `git`.
      branch: A branch to follow, in place of `commit`, until a lock pins it.
      submodules: Write `false` to leave out git's submodules. They may nest 10 deep.
      path: A folder, or a tar or zip archive, on this machine.
      exclude: *exclude
      include: *include
      redistribute: *redistribute
    prebuilt: &prebuilt In place of `source`, one source for each of `arm64`, `armel`, `armhf` and `riscv64`. The build takes the board's.
    unpack: The paths to unpack from the source, and under `contained/NAME/` those from what it contains. The default for each is all.
    patches: Files of the recipe, which are applied in order with `-p1` and no fuzz.
    licence: This release's licence, if it is not the recipe's.
    licence-files: This release's licence files, if they are not the recipe's.
    works-with: The versions of other recipes that are known to work with this release. A needed recipe gets the first release that all its users name, and any other is refused.
    contains:
      about: Other projects whose code the source carries, for the SBOM. One with its own `source` or `prebuilt` is unpacked to `$SOURCE/contained/NAME`.
      name: Required. The project's name.
      version: Its version, if the source states one.
      licence: Required. Its licence.
      source: *source
      prebuilt: *prebuilt
      cpe: *cpe
  options:
    about: The options that a profile can set, by name.
    type: Required. The kind of value.
    default: Required. The value that applies if nothing sets it.
    choices: The possible values of a `choice` or a `list`.
    at-least-one: Write `true` if a `list` cannot be empty.
    summary: One line that says what the option does.
  requires:
    about: What a profile must offer. A profile that does not is refused before anything is built.
    board: A feature that the board must have. `neon-if-arm` lets other architectures pass.
    toolchain: A language that the toolchain must compile for the board.
    link: The way of linking that the recipe needs.
    option: A condition that the recipe's options must meet.
    when: &when A condition. The item applies only if it holds.
  needs:
    about: What must be built or installed first. Needs may form no cycle, whatever their conditions, and no chain of more than 100.
    recipe: A recipe to link against.
    tool: A recipe whose host tool is put on `PATH`.
    package: A Debian package to install for the host.
    when: *when
    with: Options for the needed recipe. Lists from several users add up, and add to what `stack` gives that recipe, or to its default there. Outside `stack`, a user that names no items adds the default. Other values must agree.
    ship: Write `true` to ship and test the needed recipe as if it were in `stack`.
  tool:
    about: A program for the host, such as a code generator. It has the recipe's version, because generated code must match its library.
    program: Required. The program's name. Its `--version` must print the version as a word.
    package: A Debian package that has the program. It is used if it has the right version, and otherwise `host.sh` builds the program.
  installs: Patterns of what to ship from `$PREFIX`, each of which must match. The default is everything. A recipe that is only needed by another ships just `lib/*.so*` and its licences.
  opens:
    about: Libraries that the software loads with `dlopen`. The audit warns if the board lacks one.
    library: Required. The library's name, such as `libOpenCL.so`.
    when: *when
  smoke:
    about: Test cases. They run if the recipe is in `stack`.
    name: Required. One word that names the case.
    run: Required. A program of the tarball and its arguments. It runs in the tarball's folder without a shell, and must exit with 0. `@SCRATCH@/NAME` is a temporary file that later cases can read.
    expect: Text that the output must contain. The report quotes that line, or else the last one.
    hardware: &hardware What the case needs that QEMU lacks, such as `a GPU`. The case is then reported as not tested, and runs only on the board.
    when: *when
    timeout: The seconds that the case may take, under QEMU or on a device. The default is 300.
  runners:
    about: The programs that run a profile's models.
    backend: Required. The backend's name, followed by any other spellings.
    format: Required. The ending of the model files that it reads, or a list of endings.
    run: Required. A program of the tarball and its first arguments.
    operators: A file of the recipe that lists the operators which it can load, so that a model with any other is refused before the build. Each word is `NAME`, `NAME=FIRST-LAST` or `NAME=FIRST-` for a range of versions. For ONNX, `opset` and `IR` count as operators.
    hardware: *hardware
    when: *when
  trim:
    about: Lets the recipe be cut to a profile's models. It is then built by `trim/models.sh` and `trim/build.sh`.
    format: Required. The ending of the models that it is cut to.
    converts-to: The ending of the files that `trim/models.sh` makes of them. The runners get those files, and the tarball holds them in place of the models.
    when: *when
  python:
    about: Says that the recipe installs a wheel for the board's Python, and gives its build script the helpers for that.
    package: A source distribution to download, as `NAME==VERSION`. The default is none, and a wheel of the recipe's name.
    builds-with: *builds-with
    requires: *requires
    when: *when

settings:
  format: *format
  mirror: Addresses of the distribution's archive, which are tried in order after `ENVGEN_MIRROR`. The default is what the base image's apt uses.
  security-mirror: Addresses of its security archive, which are tried after `ENVGEN_SECURITY_MIRROR`. The default is to look at `MIRROR-security`, then in the mirror itself, and then where the base image has it.
  snapshot: The address of the archive's snapshot service, with `@SNAPSHOTID@` in place of the date. The default is the one that the base image's apt knows. The apt of Debian 11 and 12 knows none.
  security-snapshot: The address of the security archive's snapshot service.
  proxy: A proxy, as `http://`, `https://` or `socks5h://` followed by `[USER:PASSWORD@]HOST:PORT`. The default comes from `http_proxy`, `https_proxy` and `all_proxy`. This is the only setting that git uses too.
  no-proxy: Hosts and domains to reach directly. The default comes from `no_proxy`.
  certificates: A PEM file of authorities to trust besides the system's. The default comes from `CURL_CA_BUNDLE` or `SSL_CERT_FILE`. Certificate checks cannot be turned off.
  netrc: A file with lines of the form `machine HOST login USER password PASSWORD`. The default is `NETRC`, or else `~/.netrc`. A `default` entry is never used, and apt cannot read a password with a space.
  stall-seconds: How long a connection may be silent before envgen reconnects. The default is 30.
  retries: How many more attempts a server gets after a fault. The default is 5.
