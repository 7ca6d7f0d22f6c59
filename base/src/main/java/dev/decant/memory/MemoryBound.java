package dev.decant.memory;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;

/**
 * The most that the whole process may hold, and its shares. The heap may take most of it, for the commands that hold
 * their input. While DuckDB works, the heap only streams, so it is shrunk and DuckDB gets the rest.
 */
public record MemoryBound(long bytes) {
    public static final long MIB = 1 << 20;

    /** Below this, Java and DuckDB leave nothing for the data. */
    public static final long SMALLEST = 256 * MIB;

    /** The launcher passes {@code --memory} on in this property. */
    private static final String PROPERTY = "decant.memory";

    /** Java's code, classes and threads, and the native libraries. */
    private static final long FIXED = 110 * MIB;

    /** With a heap this large, the fifth of the machine that DuckDB leaves by itself is enough for Java. */
    private static final long ROOMY_HEAP = 2048 * MIB;

    private static final long LARGEST_STREAMING_HEAP = 512 * MIB;
    private static final long SMALLEST_FOR_SQL = 32 * MIB;

    /** The one that the user has set, if any. */
    public static Optional<MemoryBound> given() {
        Long bytes = Long.getLong(PROPERTY);
        return bytes == null ? Optional.empty() : Optional.of(new MemoryBound(bytes));
    }

    /** The container's limit, or else all of the machine's memory. Asking takes as long as a small query. */
    public static MemoryBound ofMachine() {
        return new MemoryBound(
                ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize());
    }

    public static MemoryBound ofProcess() {
        return given().orElseGet(MemoryBound::ofMachine);
    }

    /** Whether there is so much that one DuckDB can keep its defaults. This costs nothing to ask. */
    public static boolean isRoomy() {
        return given().isEmpty() && Runtime.getRuntime().maxMemory() >= ROOMY_HEAP;
    }

    /** Starts a JVM that keeps this bound. */
    public List<String> javaOptions() {
        long heap = Math.min(bytes / 4 * 3, bytes - FIXED) / MIB;
        return List.of("-Xmx" + heap + "m", "-Xmn" + Math.min(64, heap / 6) + "m", "-D" + PROPERTY + "=" + bytes);
    }

    /** The sum of DuckDB's limits. It holds up to a third more than it counts, in the buffers of files. */
    public long forSql() {
        return Math.max(SMALLEST_FOR_SQL, (bytes - FIXED - streamingHeap()) / 4 * 3);
    }

    /** Gives back to the system what earlier work has left in the heap, and keeps the heap close to what it holds. */
    public void makeRoomForSql() {
        Runtime java = Runtime.getRuntime();
        boolean isRoomForBoth = java.maxMemory() + FIXED + forSql() < bytes;
        if (!isRoomForBoth && java.totalMemory() > streamingHeap() * 2 / 3) {
            HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            flags.setVMOption("MinHeapFreeRatio", "10");
            flags.setVMOption("MaxHeapFreeRatio", "20");
            java.gc();
        }
    }

    private long streamingHeap() {
        return Math.min(LARGEST_STREAMING_HEAP, bytes * 3 / 8);
    }

    /** Such as {@code 512 MiB}. */
    @Override
    public String toString() {
        return bytes / MIB + " MiB";
    }
}
