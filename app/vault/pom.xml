<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cloister</groupId>
    <artifactId>cloister</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloister-vault</artifactId>
  <description>The keyring, the vault file system and the profile, with no user interface.</description>

  <dependencies>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cryptolib-sgx</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>ibbe-admin</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.cryptomator</groupId>
      <artifactId>webdav-nio-adapter-servlet</artifactId>
      <version>1.2.10</version>
    </dependency>
    <dependency>
      <!-- The servlet's Jackrabbit is annotated with it, and the compiler warns if it is absent. -->
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.annotation.versioning</artifactId>
      <version>1.1.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.ee8</groupId>
      <artifactId>jetty-ee8-servlet</artifactId>
      <version>12.1.15</version>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cryptolib-sgx</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>ibbe-admin</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
