<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cloister</groupId>
    <artifactId>cloister</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloister-bench</artifactId>
  <description>The benchmarks, with their baselines, tables and plots.</description>

  <dependencies>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cloister-vault</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cloister-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The compiler warns without it, since the mount's interfaces carry these annotations. -->
      <groupId>org.jetbrains</groupId>
      <artifactId>annotations</artifactId>
      <version>26.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- Cryptomator's own mount, as a baseline. -->
      <groupId>org.cryptomator</groupId>
      <artifactId>fuse-nio-adapter</artifactId>
      <version>5.1.0</version>
      <exclusions>
        <exclusion>
          <groupId>org.cryptomator</groupId>
          <artifactId>jfuse</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cryptolib-sgx</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
