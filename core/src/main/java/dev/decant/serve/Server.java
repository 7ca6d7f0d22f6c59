package dev.decant.serve;

import dev.decant.project.InvalidProject;
import java.io.IOException;

/** Runs a project's triggers and its dashboard. It is found through {@code Plugins}. */
public interface Server {
    /** Returns once requests are answered. A folder without a project file is served too. */
    Running start(ServerContext context) throws IOException, InvalidProject;

    /** Closing it starts no more runs, and gives those under way a few seconds to end. */
    interface Running extends AutoCloseable {
        /** Where a browser finds the dashboard, token included. */
        String url();

        int port();

        @Override
        void close();
    }
}
