package dev.decant.server;

import dev.decant.project.InvalidProject;
import dev.decant.serve.Server;
import dev.decant.serve.ServerContext;
import dev.decant.server.query.Queries;
import dev.decant.server.trigger.Triggers;
import dev.decant.server.web.WebServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Puts the triggers and the web server together, and gives them their threads. */
public final class ProjectServer implements Server {
    private static final long TICK_MILLISECONDS = 200;

    /** Container hosts wait ten seconds before they kill. */
    private static final Duration GRACE = Duration.ofSeconds(8);

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A tick reports its own failures.
    public Running start(ServerContext context) throws IOException, InvalidProject {
        ExecutorService workers = Executors.newCachedThreadPool(ProjectServer::daemon);
        Triggers triggers = new Triggers(context, workers);
        Queries queries = new Queries(context.folder(), context.clock());
        WebServer web = new WebServer(context, triggers, queries, workers);
        ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(ProjectServer::daemon);
        ticker.scheduleWithFixedDelay(triggers::tick, 0, TICK_MILLISECONDS, TimeUnit.MILLISECONDS);
        ticker.scheduleWithFixedDelay(queries::tick, 1, 1, TimeUnit.MINUTES);
        return new Running() {
            @Override
            public String url() {
                return web.url();
            }

            @Override
            public int port() {
                return web.port();
            }

            @Override
            public void close() {
                ticker.shutdown();
                queries.close();
                triggers.runner().stop(GRACE);
                web.close();
                workers.shutdown();
            }
        };
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "decant-serve");
        thread.setDaemon(true);
        return thread;
    }
}
