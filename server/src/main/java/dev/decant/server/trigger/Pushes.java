package dev.decant.server.trigger;

import dev.decant.project.TableResult;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The latest messages and their runs. Until one is settled its sender keeps it, so the server need store nothing. */
public final class Pushes {
    private static final int REMEMBERED = 10_000;

    private record Push(CompletableFuture<Boolean> settled, int tries, Instant retryAt) {
        boolean isDue(Instant now) {
            return !settled.getNow(true) && !retryAt.isAfter(now);
        }
    }

    private final Clock clock;
    private final Map<String, Push> pushes = new LinkedHashMap<>();

    public Pushes(Clock clock) {
        this.clock = clock;
    }

    /**
     * Starts a message's run, unless it is a repeat, and tells in the end whether the message is done with. After
     * outages, repeats run ever more rarely, since each failure may send an SMS.
     */
    public synchronized CompletableFuture<Boolean> settle(
            String id, Supplier<CompletableFuture<List<TableResult>>> run) {
        Push push = pushes.get(id);
        Instant now = clock.instant();
        if (push == null || push.isDue(now)) {
            int earlier = push == null ? 0 : push.tries();
            push = new Push(
                    run.get().handle((results, cutOff) -> cutOff == null && !Outages.anyIn(results)),
                    earlier + 1,
                    earlier == 0 ? now : now.plus(Outages.BACKOFF.after(earlier)));
            pushes.put(id, push);
        }
        if (pushes.size() > REMEMBERED) {
            pushes.remove(pushes.keySet().iterator().next());
        }
        return push.settled();
    }
}
