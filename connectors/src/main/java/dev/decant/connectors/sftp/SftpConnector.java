package dev.decant.connectors.sftp;

import dev.decant.options.SourceOptions;
import dev.decant.source.Connector;
import dev.decant.source.FileSearch;
import dev.decant.source.RemoteLocation;
import dev.decant.source.SourceContext;
import dev.decant.source.transfer.RemoteFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Serves {@code sftp://USER@HOST/PATH}. The path is absolute, unless it starts with {@code /~/}. */
public final class SftpConnector implements Connector {
    private static final String HOME = "/~/";

    @Override
    public String scheme() {
        return "sftp";
    }

    @Override
    public Session open(SourceOptions options, SourceContext context) {
        return new Servers(options, context);
    }

    private static final class Servers implements Session {
        private final SourceOptions options;
        private final SourceContext context;
        private final Map<Login, Server> servers = new HashMap<>();

        Servers(SourceOptions options, SourceContext context) {
            this.options = options;
            this.context = context;
        }

        @Override
        public List<RemoteFile> find(RemoteLocation location) throws IOException {
            Server server = servers.computeIfAbsent(
                    Login.of(location, context.environment()),
                    login -> new Server(login, location, new SshSettings(options, context)));
            String pattern = location.pattern().equals("/~") ? HOME : location.pattern();
            boolean isInHome = pattern.startsWith(HOME);
            String path = isInHome ? pattern.substring(HOME.length()) : pattern;
            return FileSearch.find(SftpNode.home(server), path, location.place(), context.reporter()).stream()
                    .<RemoteFile>map(node -> new SftpFile(location.nameOf((isInHome ? HOME : "") + node.path()), node))
                    .toList();
        }

        @Override
        public void close() {
            servers.values().forEach(Server::close);
        }
    }
}
