# Two models, each with the proxy before it. Callers use port 7422 of the Service RELEASE-vllm-NAME.
vllm:
  servers:
    small:
      model: Qwen/Qwen3-0.6B
    large:
      model: Qwen/Qwen3-32B
      replicas: 2
      args: [--tensor-parallel-size=2]
      resources: {limits: {nvidia.com/gpu: 2}}
      home: {persistentVolumeClaim: {claimName: weights}}
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      env:
        - name: HF_TOKEN
          valueFrom: {secretKeyRef: {name: hugging-face, key: token}}

proxy:
  args: [--label=region=eu-west]
  tenantKeys:
    - {tenant: acme, useCase: chat, entry: acme}
    - {tenant: globex, entry: globex}
