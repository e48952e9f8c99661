# The licences that a library in the archive may have, each with the names that POMs give it and a
# text in licences/. Of several that a library offers, the first one here is taken.
accepted:
  Apache-2.0:
    - Apache 2.0 License
    - Apache License 2.0
    - Apache License, Version 2.0
    - The Apache License, Version 2.0
    - The Apache Software License, Version 2.0
  MIT: [MIT License, The MIT License]
  BSD-2-Clause: [BSD 2-Clause License]
  BSD-3-Clause: [The BSD License, Go License]
  EPL-2.0: []

# By Maven group: the copyright lines and notices that a project's jars leave out.
credits:
  ch.qos.logback: Copyright (C) QOS.ch. All rights reserved.
  com.datadoghq: |
    Datadog sketches-java
    Copyright 2021 Datadog, Inc.
    This product includes software developed at Datadog (https://www.datadoghq.com/).
  com.github.luben: |
    Copyright (c) Luben Karavelov. All rights reserved.
    Includes Zstandard (BSD-3-Clause), Copyright (c) Yann Collet and Meta Platforms, Inc.
  com.google.protobuf: Copyright 2008 Google Inc. All rights reserved.
  com.google.re2j: Copyright (c) The Go Authors. All rights reserved.
  com.yammer.metrics: |
    Copyright Coda Hale and Yammer, Inc.
    This product includes software developed by Coda Hale and Yammer, Inc.
  at.yawk.lz4: Includes LZ4 and xxHash (BSD-2-Clause), Copyright (c) Yann Collet.
  io.netty: |
    The Netty Project, https://netty.io/. Copyright The Netty Project.
    It credits the work that it includes in https://github.com/netty/netty/blob/4.2/NOTICE.txt.
  me.tongfei: Copyright (c) Tongfei Chen
  net.sf.jopt-simple: Copyright (c) 2004-2015 Paul R. Holser, Jr.
  net.sourceforge.argparse4j: Copyright (C) 2011 Tatsuhiro Tsujikawa
  org.duckdb: |
    Copyright Stichting DuckDB Foundation
    Its native library includes the work listed in https://github.com/duckdb/duckdb/tree/main/third_party.
  org.jline: Copyright (c) the original author or authors of JLine. All rights reserved.
  org.pcollections: Copyright 2015 The pcollections Authors. All Rights Reserved.
  org.rocksdb: |
    Copyright (c) Facebook, Inc. and its affiliates.
    Includes LevelDB (BSD-3-Clause), Copyright (c) 2011 The LevelDB Authors.
    Its native library includes Snappy, LZ4, Zstandard, zlib and bzip2.
  org.xerial.snappy: |
    This product includes software developed by Google: Snappy (BSD-3-Clause).
    Its native library includes libstdc++, under the GCC Runtime Library Exception.
