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

# By Maven group: the copyright lines and notices that a project's jars leave out. Take them
# from its sources jar, its POM, or the licence and notice files of its repository.
credits:
  ch.qos.logback: Copyright (C) 1999-2026, QOS.ch. All rights reserved.
  com.datadoghq: |
    Datadog sketches-java
    Copyright 2021 Datadog, Inc.
    This product includes software developed at Datadog (https://www.datadoghq.com/).
  com.github.luben: |
    Copyright (c) 2015-present, Luben Karavelov. All rights reserved.
    Includes Zstandard (BSD-3-Clause), Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.
  com.google.protobuf: Copyright 2008 Google Inc. All rights reserved.
  com.google.re2j: Copyright (c) 2020 The Go Authors. All rights reserved.
  com.yammer.metrics: |
    Copyright 2010-2012 Coda Hale and Yammer, Inc.
    This product includes software developed by Coda Hale and Yammer, Inc.
    It includes code from JSR-166, which Doug Lea and its expert group put in the public domain.
  at.yawk.lz4: |
    Copyright 2020 Adrien Grand and the lz4-java contributors.
    Includes LZ4 and xxHash (BSD-2-Clause), Copyright (c) Yann Collet.
  io.netty: |
    The Netty Project, https://netty.io/. Copyright 2014 The Netty Project.
    Its NOTICE.txt credits this work, which it includes in changed form:
    - Public domain: JSR-166, by its expert group, Doug Lea and Jason T. Greene; Base64, by Robert Harder.
    - Apache-2.0: JCTools; Twitter's HPACK; Apache Commons Lang; Apache Harmony, Copyright 2006, 2010
      The Apache Software Foundation. This product includes software developed at The Apache Software
      Foundation (https://www.apache.org/).
    - BSD-3-Clause: Webbit, Copyright (c) 2011, Joe Walnes, Aslak Hellesøy and contributors.
    - BSD-3-Clause: Protocol Buffers, Copyright 2013 Google Inc. All rights reserved.
    - MIT: SLF4J, Copyright (c) 2004-2007 QOS.ch.
    - MIT: jbzip2, Copyright (c) 2010-2011 Matthew J. Francis and Contributors of the jbzip2 Project.
    - MIT: libdivsufsort, Copyright (c) 2003-2008 Yuta Mori All Rights Reserved.
    - MIT: jfastlz, Copyright (c) 2009 William Kinney.
    - MIT: HPACK, Copyright (c) 2014 Cory Benfield.
    - MIT: HPACK, Copyright (c) 2012, 2014, 2015, 2016 Tatsuhiro Tsujikawa and nghttp2 contributors.
  me.tongfei: Copyright (c) 2015--2020 Tongfei Chen
  net.sf.jopt-simple: Copyright (c) 2004-2015 Paul R. Holser, Jr.
  net.sourceforge.argparse4j: |
    Copyright (C) 2011-2015 Tatsuhiro Tsujikawa
    Copyright (C) 2015 Andrew January
  org.duckdb: |
    Copyright (c) DuckDB Labs
    Copyright Stichting DuckDB Foundation
    Its native library includes the work listed in https://github.com/duckdb/duckdb/tree/main/third_party.
  org.jline: Copyright (c) 2002-2023, the original author(s).
  org.pcollections: Copyright (c) 2008, 2022 Harold Cooper and Ran Ari-Gur. All rights reserved.
  org.rocksdb: |
    Copyright (c) 2011-present, Facebook, Inc. All rights reserved.
    Copyright (c) Meta Platforms, Inc. and affiliates.
    Includes LevelDB (BSD-3-Clause), Copyright (c) 2011 The LevelDB Authors.
    Its native library includes Snappy, LZ4, Zstandard, zlib and bzip2.
  org.xerial.snappy: |
    Copyright 2011 Taro L. Saito
    This product includes software developed by Google: Snappy (BSD-3-Clause), Copyright 2011, Google Inc.
    Part of its CRC32C is Copyright (c) 2004-2006 Intel Corporation, under the BSD license.
    Its native library includes libstdc++, under the GCC Runtime Library Exception.
