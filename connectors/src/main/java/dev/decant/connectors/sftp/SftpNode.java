package dev.decant.connectors.sftp;

import dev.decant.source.FileNode;
import dev.decant.source.transfer.Listing;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.Attributes;
import org.apache.sshd.sftp.client.SftpClient.DirEntry;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.jspecify.annotations.Nullable;

/** A file or folder on a server. A relative path starts at the user's home, whose own path is empty. */
record SftpNode(Server server, String path, boolean isFolder, boolean isLink, Listing listing)
        implements FileNode<SftpNode> {
    private static final int MOST_HOPS = 40;
    private static final Set<Integer> ABSENT = Set.of(
            SftpConstants.SSH_FX_NO_SUCH_FILE,
            SftpConstants.SSH_FX_NO_SUCH_PATH,
            SftpConstants.SSH_FX_NOT_A_DIRECTORY,
            SftpConstants.SSH_FX_INVALID_FILENAME);

    static SftpNode home(Server server) {
        return new SftpNode(server, "", true, false, new Listing(0, Instant.EPOCH));
    }

    /** The size is -1, and the time zero, where the server does not say. */
    static Listing listingOf(Attributes attributes) {
        FileTime modified = attributes.getModifyTime();
        return new Listing(
                attributes.getFlags().contains(SftpClient.Attribute.Size) ? attributes.getSize() : -1,
                modified == null ? Instant.EPOCH : modified.toInstant());
    }

    /** Returns if the refusal says that there is no such file, and throws otherwise. */
    static void requireAbsence(SftpException refusal, Server server, String path) throws SftpException {
        if (refusal.getStatus() == SftpConstants.SSH_FX_PERMISSION_DENIED) {
            throw server.denied(path);
        }
        if (!ABSENT.contains(refusal.getStatus())) {
            throw refusal;
        }
    }

    /** Not every server resolves links when it is asked for a canonical path. */
    @Override
    public String realPath() throws IOException {
        String real = unlessAbsent(path, channel -> {
            String target = spelled(path);
            for (int hops = 0;
                    isLink && hops < MOST_HOPS && channel.lstat(target).isSymbolicLink();
                    hops++) {
                String next = channel.readLink(target);
                target = next.startsWith("/") ? next : target.substring(0, target.lastIndexOf('/') + 1) + next;
            }
            return channel.canonicalPath(target);
        });
        return real == null ? path : real;
    }

    @Override
    public @Nullable SftpNode lookUp(String relative) throws IOException {
        String whole = resolve(relative);
        Attributes attributes = unlessAbsent(whole, channel -> channel.lstat(spelled(whole)));
        return attributes == null ? null : nodeOf(whole, attributes);
    }

    @Override
    public List<SftpNode> entries(Predicate<String> isWanted) throws IOException {
        List<DirEntry> listed = unlessAbsent(path, channel -> {
            List<DirEntry> all = new ArrayList<>();
            try (SftpClient.CloseableHandle folder = channel.openDir(spelled(path))) {
                for (List<DirEntry> some = channel.readDir(folder); some != null; some = channel.readDir(folder)) {
                    all.addAll(some);
                }
            }
            return all;
        });
        List<SftpNode> entries = new ArrayList<>();
        for (DirEntry entry : listed == null ? List.<DirEntry>of() : listed) {
            String name = entry.getFilename();
            if (!name.equals(".") && !name.equals("..") && isWanted.test(name)) {
                entries.add(nodeOf(resolve(name), entry.getAttributes()));
            }
        }
        return entries;
    }

    private SftpNode nodeOf(String whole, Attributes own) throws IOException {
        Attributes target = own.isSymbolicLink() ? unlessAbsent(whole, channel -> channel.stat(whole)) : null;
        Attributes attributes = target == null ? own : target;
        return new SftpNode(server, whole, attributes.isDirectory(), own.isSymbolicLink(), listingOf(attributes));
    }

    private <T> @Nullable T unlessAbsent(String about, Server.Request<T> request) throws IOException {
        try {
            return server.ask(request);
        } catch (SftpException refusal) {
            requireAbsence(refusal, server, about);
            return null;
        }
    }

    private String resolve(String relative) {
        if (relative.startsWith("/") || path.isEmpty()) {
            return relative;
        }
        return path.endsWith("/") ? path + relative : path + "/" + relative;
    }

    private static String spelled(String path) {
        return path.isEmpty() ? "." : path;
    }
}
