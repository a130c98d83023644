<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cloister</groupId>
    <artifactId>cloister</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cloister-native</artifactId>
  <packaging>pom</packaging>
  <description>The trusted core and its JNI bridge, built by CMake.</description>

  <properties>
    <native.skip>false</native.skip>
    <native.skipTests>${skipTests}</native.skipTests>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <skip>${native.skip}</skip>
          <executable>${cloister.root}/scripts/native</executable>
          <environmentVariables>
            <JAVA_HOME>${java.home}</JAVA_HOME>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>cmake</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>build</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>ctest</id>
            <phase>test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>test --skip=${native.skipTests}</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- -Dtest=X asks for one Java test, not for the C++ suite as well. -->
      <id>one-java-test</id>
      <activation>
        <property>
          <name>test</name>
        </property>
      </activation>
      <properties>
        <native.skipTests>true</native.skipTests>
      </properties>
    </profile>
  </profiles>
</project>
