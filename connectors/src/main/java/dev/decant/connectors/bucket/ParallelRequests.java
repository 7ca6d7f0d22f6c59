package dev.decant.connectors.bucket;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.decant.error.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** Makes several requests at a time, since each mostly waits for a server or a disk. */
public final class ParallelRequests {
    private static final int AT_ONCE = 8;

    /** The work for one item. */
    @FunctionalInterface
    public interface Task<I, O> {
        O run(I item) throws IOException;
    }

    private ParallelRequests() {}

    /** Gives the results in the order of the items. After a failure no task is begun, and none is running once it is thrown. */
    public static <I, O> List<O> map(List<I> items, Task<I, O> task) throws IOException {
        Map<Integer, O> results = new ConcurrentSkipListMap<>();
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Runnable work = () -> {
            for (int index = next.getAndIncrement();
                    index < items.size() && failure.get() == null;
                    index = next.getAndIncrement()) {
                try {
                    results.put(index, task.run(items.get(index)));
                } catch (IOException | RuntimeException | Error thrown) {
                    failure.compareAndSet(null, thrown);
                }
            }
        };
        List<Thread> helpers = IntStream.range(1, Math.min(AT_ONCE, items.size()))
                .mapToObj(unused -> new Thread(work, "decant-request"))
                .toList();
        helpers.forEach(Thread::start);
        work.run();
        helpers.forEach(Uninterruptibles::joinUninterruptibly);
        Failures.rethrow(failure.get());
        return List.copyOf(results.values());
    }
}
