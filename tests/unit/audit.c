/* The parts of the audit that a profile reaches and the command line does not. */
#include "audit/audit.h"

#include "audit/isa.h"
#include "base/error.h"
#include "base/text.h"

#define ARMHF "/usr/arm-linux-gnueabihf"

/* Audits one file of the cross compiler's libraries against all of them. */
static Findings *audit(const char *path, AuditTarget target, GError **error)
{
    g_autoptr(Tree) rootfs = tree_open(ARMHF, error);
    target.rootfs = rootfs;
    return rootfs ? audit_run(WORDS(path), &target, error) : NULL;
}

static gboolean lacks_libraries(void)
{
    if (g_file_test(ARMHF "/lib/crt1.o", G_FILE_TEST_EXISTS))
        return FALSE;
    g_test_skip("no armhf cross libraries; see tools/deps.sh");
    return TRUE;
}

static void assert_says(const Findings *findings, const char *pattern)
{
    g_autofree char *text = findings_text(findings);
    if (!g_pattern_match_simple(pattern, text))
        g_assert_cmpstr(text, ==, pattern);
}

static void test_waivers(void)
{
    const Waiver waivers[] = {{"isa", "lib/libfast.*", "picks its kernels"}, {0}};
    g_autoptr(Findings) findings = findings_new(waivers, 3);
    Finding finding = {CHECK_ISA, SEVERITY_ERROR, "top/lib/libfast.a(x.o)",
                       "v8",      "needs v8",     "rebuild"};
    findings_add(findings, &finding);
    g_assert_false(findings_have_errors(findings));

    json_auto_t *json = findings_json(findings);
    json_auto_t *expected = json_pack("[{ss ss ss ss ss ss}]", "check", "isa", "severity", "waived",
                                      "file", finding.file, "message", "needs v8", "fix", "rebuild",
                                      "reason", "picks its kernels");
    g_assert_true(json_equal(json, expected));

    finding.check = CHECK_MACHINE;
    findings_add(findings, &finding);
    finding.check = CHECK_ISA;
    finding.file = "top/mylib/libfast.so";
    findings_add(findings, &finding);
    g_assert_true(findings_have_errors(findings));
    assert_says(findings,
                "*reason: picks its kernels\naudit: 3 files, 2 errors, 0 warnings, 1 waived\n");
}

static void test_dlopened(void)
{
    if (lacks_libraries())
        return;
    AuditTarget target = {.dlopened = WORDS("libm.so.6", "libOpenCL.so")};
    g_autoptr(Findings) findings = audit(ARMHF "/lib/libdl.so.2", target, NULL);
    assert_says(findings, "libOpenCL.so: warning: *[needed]*0 errors, 1 warning\n");
}

static void test_float_abi(void)
{
    if (lacks_libraries())
        return;
    g_autoptr(GError) error = NULL;
    g_assert_null(audit(ARMHF "/lib/crt1.o", (AuditTarget){.float_abi = "softfp"}, &error));
    g_assert_error(error, ENVGEN_ERROR, ERROR_INPUT);
    g_autoptr(Findings) findings =
        audit(ARMHF "/lib/crt1.o", (AuditTarget){.float_abi = "hard"}, NULL);
    assert_says(findings, "audit: 1 file, 0 errors, 0 warnings\n");
}

static void test_fpu(void)
{
    const Cpu *cpu = cpu_find("cortex-a9", NULL);
    const ElfAttributes neon = {.cpu_arch = ARM_ARCH_V7, .fp_arch = 3, .simd_arch = 1};
    const ElfAttributes sixteen_registers = {.cpu_arch = ARM_ARCH_V7, .fp_arch = 4};
    g_assert_null(isa_arm(&neon, cpu, "neon").needs);
    g_assert_null(isa_arm(&sixteen_registers, cpu, "vfpv3-d16").needs);
    g_autofree char *needs = isa_arm(&neon, cpu, "vfpv3-d16").needs;
    g_assert_cmpstr(needs, ==, "VFPv3 and NEONv1");
}

static void test_riscv(void)
{
    const char *baseline = "rv64i2p0_m2p0_a2p0_f2p0_d2p0_c2p0";
    g_assert_null(isa_riscv("rv64i2p1_m2p0_c2p0_zicsr2p0_zmmul1p0", baseline).needs);
    g_autofree char *needs = isa_riscv("rv64i2p1_v1p0_zba1p0_zve32f1p0_zvl128b1p0", baseline).needs;
    g_assert_cmpstr(needs, ==, "the extensions vector 1.0, zba");
}

static void assert_needs(const char *arch, const char *cpu, const char *expected)
{
    g_autofree char *extensions = cpu_extensions(cpu_find(cpu, NULL));
    g_autofree char *needs = isa_riscv(arch, extensions).needs;
    g_assert_cmpstr(needs, ==, expected);
}

static void test_riscv_vectors(void)
{
    const char *const old[] = {"rv64i2p0_v0p7_zvamo0p7_zvlsseg0p7", "rv64i2p1_xtheadvector1p0"};
    for (size_t i = 0; i < G_N_ELEMENTS(old); i++) {
        assert_needs(old[i], "thead-c906", NULL);
        assert_needs(old[i], "rv64gcv", "the extensions vector 0.7");
    }
    const char *const ratified[] = {"rv64i2p1_v1p0_zvl128b1p0", "rv64i2p1_zve32x1p0_zvl32b1p0"};
    for (size_t i = 0; i < G_N_ELEMENTS(ratified); i++) {
        assert_needs(ratified[i], "rv64gcv", NULL);
        assert_needs(ratified[i], "thead-c906", "the extensions vector 1.0");
    }
    assert_needs("rv64i2p1_v1p0_zvl256b1p0", "rv64gcv", "the extensions zvl256b");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/audit/a-waiver-covers-only-its-check-and-files", test_waivers);
    g_test_add_func("/audit/a-missing-dlopened-library-is-a-warning", test_dlopened);
    g_test_add_func("/audit/a-float-abi-that-the-rootfs-contradicts-is-refused", test_float_abi);
    g_test_add_func("/audit/the-fpu-limits-the-instructions", test_fpu);
    g_test_add_func("/audit/risc-v-extensions-are-compared-without-versions", test_riscv);
    g_test_add_func("/audit/risc-v-has-two-vector-units", test_riscv_vectors);
    return g_test_run();
}
