package dev.decant.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The memory that a process really holds, which includes what neither Java nor DuckDB counts. */
public final class ResidentMemory {
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

    private ResidentMemory() {}

    /** In bytes; 0 if the process has ended, and on other systems than Linux. */
    public static long of(long pid) {
        try (InputStream status = new FileInputStream("/proc/" + pid + "/status")) {
            Matcher resident = RESIDENT.matcher(new String(status.readAllBytes(), UTF_8));
            return resident.find() ? Long.parseLong(resident.group(1)) << 10 : 0;
        } catch (IOException untold) {
            return 0;
        }
    }
}
